import { actionsOf, answerOf, isReliable, oddShare, WINDOW_MS } from '../analysis/answers.ts';
import type { Session } from '../browser/session.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import type { Answer, TapRun } from '../model/recordings/taps.ts';
import type { Step } from '../model/step.ts';
import { formatSteps } from '../model/step-text.ts';
import type { Motion } from '../model/track.ts';
import type { Scenario } from './scenario.ts';

const SCREEN_TAPS = 3;
const CONFIRM_TAPS = 10;
/** Rests between taps, shortest first: a flappy bird needs the first, and a jump or a reload the last. */
const RESTS_MS = [0, 900];
/** Each tap comes this much later in the frame and the step than the last. */
const PHASE_MS = 5.3;

interface Finger {
  /** Used in turn, so that a walking player stays off the walls. */
  steps: Step[];
  look: string;
}

function fingerOf(controls: Control[]): Finger | undefined {
  const tap = controls.find((control) => control.kind === 'tap');
  if (tap) return { steps: [tap.step], look: tap.look };
  const hold = controls.find((control) => control.kind === 'hold');
  const ways = hold && [hold.keys, hold.opposite].filter((keys) => keys.length > 0);
  return hold && ways && { steps: ways.map((keys) => ({ kind: 'key', keys })), look: hold.look };
}

async function tapAt(session: Session, { steps, look }: Finger, rateHz: number, taps: number, restMs: number) {
  await session.call('setRate', rateHz, taps + restMs);
  const answers: Answer[] = [];
  let motion: Motion | undefined;
  for (let index = 0; index < taps; index++) {
    const step = steps[index % steps.length] as Step;
    if (step.kind === 'click' && typeof step.at !== 'string') await session.hover(step.at);
    const pressedMs = 2 * WINDOW_MS + ((index * PHASE_MS) % 17);
    motion = await session.watch(async () => {
      const startMs = session.nowMs;
      await session.advance(pressedMs);
      await session.perform([step]);
      await session.advance(Math.max(0, startMs + pressedMs + WINDOW_MS - session.nowMs));
    });
    answers.push(answerOf(motion, look, pressedMs));
    if (restMs > 0) await session.advance(restMs);
  }
  return { rateHz, answers, stack: motion?.loops[0]?.stack ?? '' };
}

/** A few taps at each rate in one load. A rate at which any tap is odd gets loads of its own, between two baselines. */
export const recordTaps: Scenario<'taps'> = async (studio) => {
  const { state, controls } = await studio.need('gameplay');
  const finger = fingerOf(controls);
  if (state !== 'playing' || !finger) return { runs: [] };
  const [baselineHz = 60, ...ratesHz] = studio.settings.rates;
  const about = { tap: formatSteps(finger.steps), look: finger.look };

  let screen: (TapRun & { stack: string })[] = [];
  let restMs = 0;
  for (restMs of RESTS_MS) {
    screen = await studio.play({}, async (session) => {
      const runs = [{ ...(await tapAt(session, finger, baselineHz, SCREEN_TAPS, restMs)), alone: false }];
      for (const rateHz of isReliable(runs[0] as TapRun) ? ratesHz : []) {
        runs.push({ ...(await tapAt(session, finger, rateHz, SCREEN_TAPS + 1, restMs)), alone: false });
      }
      return runs;
    });
    if (screen.length > 1) break;
  }

  const [baseline, ...others] = screen as [(typeof screen)[number], ...TapRun[]];
  const [odd] = others
    .filter((run) => actionsOf(run, baseline).some((count) => count !== 1))
    .sort((a, b) => oddShare(b, baseline) - oddShare(a, baseline));
  const runAlone = (rateHz: number, slackMs: number): Promise<TapRun> =>
    studio.play({}, async (session) => ({
      ...(await tapAt(session, finger, rateHz, CONFIRM_TAPS, restMs * (1 + slackMs / 100) + slackMs)),
      alone: true,
    }));
  // The second run at each rate leaves more time, which cures a tap that was lost to a slower jump or reload.
  const confirming = odd
    ? [0, 60].flatMap((slackMs) => [baselineHz, odd.rateHz].map((hz) => runAlone(hz, slackMs)))
    : [];
  const runs = [...screen, ...(await Promise.all(confirming))];
  return {
    ...about,
    runs: runs.map(({ rateHz, alone, answers }) => ({ rateHz, alone, answers })),
    loop: odd && (await studio.locate(baseline.stack)),
  };
};
