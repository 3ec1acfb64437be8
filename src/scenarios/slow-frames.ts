import { compareMotion } from '../analysis/pace.ts';
import { playMsOf, runsOf, surgingCode } from '../analysis/surges.ts';
import { CallCounter } from '../browser/coverage.ts';
import type { Session } from '../browser/session.ts';
import type { Overload } from '../model/recordings/slow-frames.ts';
import { drive } from '../play/script.ts';
import type { Scenario } from './scenario.ts';

const SLOW_RATES_HZ = [30, 40];
const PLAY_MS = 1400;
/** Phaser caps its delta at a sixtieth of a second for its first 120 frames. */
const PHASER_WARM_UP_MS = 2100;
const USUAL_MS = 250;
const FIRST_HITCH_MS = 150;
/** A step costs this many times what it simulates, so that a loop with no cap falls further behind in each frame. */
const COST_FACTOR = 1.5;
const MAX_FRAMES = 8;

/** Finds the function that a late frame runs more often, and makes each frame as late as its runs would. */
async function overload(session: Session, counter: CallCounter): Promise<Overload | undefined> {
  const frameAfter = async (hitchMs: number) => {
    await session.call('hitch', hitchMs);
    await session.advanceFrames(1);
    return counter.take();
  };
  await counter.take();
  await session.advance(USUAL_MS);
  const usual = await counter.take();
  let late = await frameAfter(FIRST_HITCH_MS);
  const [step] = surgingCode(usual, late, 0, FIRST_HITCH_MS / 3)
    .filter((code) => playMsOf(code, late, usual) < 1.5 * FIRST_HITCH_MS)
    .sort((a, b) => runsOf(a, usual) - runsOf(b, usual));
  if (!step) return undefined;

  const stepMs = usual.durationMs / runsOf(step, usual);
  const costMs = COST_FACTOR * stepMs;
  const stepsPerFrame = [runsOf(step, late)];
  while (stepsPerFrame.length < MAX_FRAMES) {
    const steps = runsOf(step, late);
    late = await frameAfter(steps * costMs);
    stepsPerFrame.push(runsOf(step, late));
    if (runsOf(step, late) <= steps) break;
  }
  return { stepMs, costMs, stepsPerFrame };
}

export const recordSlowFrames: Scenario<'slowFrames'> = async (studio) => {
  const { state, controls, engines } = await studio.need('gameplay');
  if (state !== 'playing') return { runs: [] };

  const playAt = (rateHz: number, strained: boolean) =>
    studio.play({}, async (session) => {
      if (engines.includes('Phaser')) await session.advance(PHASER_WARM_UP_MS);
      await session.call('setRate', rateHz, 1);
      const motion = await session.watch(() => drive(session, controls, PLAY_MS));
      if (!strained) return { rateHz, motion };
      const counter = new CallCounter(session);
      await counter.start('functions');
      const strain = await overload(session, counter);
      await counter.stop();
      return { rateHz, motion, strain };
    });

  const [baseline, ...slow] = await Promise.all([
    playAt(studio.settings.rates[0] ?? 60, true),
    ...SLOW_RATES_HZ.map((rateHz) => playAt(rateHz, false)),
  ]);
  return {
    runs: slow.map(({ rateHz, motion }) => ({ rateHz, paces: compareMotion(baseline.motion, motion) })),
    loop: await studio.locate(baseline.motion.loops[0]?.stack ?? ''),
    overload: baseline.strain,
  };
};
