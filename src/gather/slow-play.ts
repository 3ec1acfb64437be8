import { playMsOf, runsOf, surgingCode } from '../analysis/surges.ts';
import { CallCounter } from '../browser/coverage.ts';
import type { Session } from '../browser/session.ts';
import type { Overload } from '../model/recordings/slow-play.ts';
import { DIFFERENCE_LIMITS } from '../model/recordings/timed-play.ts';
import type { Gatherer } from './gatherer.ts';
import { compareRates } from './timed-play/compare-rates.ts';

const SLOW_RATES_HZ = [30, 40];
/** A shake must show in more than one stretch. */
const FRAME_ROUNDS = 3;
/** Phaser caps its delta at a sixtieth of a second for its first 120 frames. */
const WARM_UP_MS = 2100;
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
  // The first frame after a change of rate runs the steps of a longer time.
  await session.advanceFrames(2);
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

export const recordSlowPlay: Gatherer<'slowPlay'> = async (context) => {
  const { rates, thresholds } = context.settings;
  const ratesHz = [...new Set([rates[0] as number, ...SLOW_RATES_HZ])];
  const limit = thresholds['slow-device']?.speed ?? DIFFERENCE_LIMITS.fail;
  let strain: Overload | undefined;
  const comparison = await compareRates(context, {
    ratesHz,
    closeHz: ratesHz,
    frameRounds: FRAME_ROUNDS,
    warmUpMs: WARM_UP_MS,
    warn: limit,
    fail: limit,
    async finish({ session, referenceHz }) {
      await session.call('setRate', referenceHz, 1);
      const counter = new CallCounter(session);
      await counter.start('functions');
      strain = await overload(session, counter);
      await counter.stop();
    },
  });
  return { ...comparison, overload: strain };
};
