import { actionsOf, answerMsOf, answerOf, fullOddShare, isReliable, oddShare, WINDOW_MS } from '../analysis/answers.ts';
import type { Session } from '../browser/session.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import type { Answer, TapRun } from '../model/recordings/taps.ts';
import { keyStep, type Step } from '../model/step.ts';
import { formatSteps } from '../model/step-text.ts';
import type { Motion } from '../model/track.ts';
import { DOWN, LEFT, RIGHT, UP } from '../play/trials.ts';
import { needEveryControl } from './gameplay.ts';
import type { Scenario, Studio } from './scenario.ts';

const SCREEN_TAPS = 3;
const CONFIRM_TAPS = 10;
/** A flappy bird needs no rest between taps, and a jump or a reload about this much. */
const REST_MS = 900;
/** Cures a tap that was lost to a jump or a reload that takes longer at the other rate. */
const SLACK_MS = 600;
/** Each tap comes this much later in the frame and the step than the last. */
const PHASE_MS = 5.3;

interface Finger {
  /** Used in turn, so that a walking player stays off the walls. */
  steps: Step[];
  control: Control;
  restMs: number;
}

/** The ways to tap, in the order in which they are tried. */
function fingersOf(controls: Control[]): Finger[] {
  const tap = controls.find((control) => control.kind === 'tap');
  const hold = controls.find((control) => control.kind === 'hold');
  const fingers = tap ? [0, REST_MS].map((restMs): Finger => ({ steps: [tap.step], control: tap, restMs })) : [];
  if (!hold) return fingers;
  const [there, back] = [keyStep(...hold.keys), keyStep(...hold.opposite)];
  const [one, other] = hold.keys.includes('ArrowUp') ? [RIGHT, LEFT] : [UP, DOWN];
  return [
    ...fingers,
    { steps: [there, back], control: hold, restMs: 0 },
    // A snake cannot turn back, a runner only jumps, and some walk a whole cell for each tap.
    { steps: [there, keyStep(...one.keys), back, keyStep(...other.keys)], control: hold, restMs: 0 },
    { steps: [there], control: hold, restMs: REST_MS },
    { steps: [there, back], control: hold, restMs: REST_MS },
  ];
}

/** Returns the way to tap a few times at a rate. The finger's steps go on in turn from one call to the next. */
function tapper(session: Session, { steps, control, restMs }: Finger) {
  let tapped = 0;
  return async (rateHz: number, taps: number) => {
    await session.call('setRate', rateHz, taps + restMs);
    const answers: Answer[] = [];
    let motion: Motion | undefined;
    for (let index = 0; index < taps; index++) {
      const step = steps[tapped++ % steps.length] as Step;
      if (step.kind === 'click' && typeof step.at !== 'string') await session.perform([{ kind: 'move', at: step.at }]);
      const pressedMs = 2 * WINDOW_MS + ((index * PHASE_MS) % 17);
      motion = await session.watch(async () => {
        const startMs = session.nowMs;
        await session.advance(pressedMs);
        await session.perform([step]);
        await session.advance(Math.max(0, startMs + pressedMs + answerMsOf(control) - session.nowMs));
      });
      answers.push(answerOf(motion, control, pressedMs));
      if (restMs > 0) await session.advance(restMs);
    }
    return { rateHz, alone: false, answers, stack: motion?.loops[0]?.stack ?? '' };
  };
}

/** A few taps at each rate, if the baseline answers them. The fastest comes first, since the game may be lost meanwhile. */
async function screenWith(session: Session, finger: Finger, [baselineHz = 60, ...ratesHz]: number[]) {
  const tapAt = tapper(session, finger);
  const baseline = await tapAt(baselineHz, SCREEN_TAPS);
  const others: TapRun[] = [];
  for (const rateHz of isReliable(baseline) ? ratesHz.toSorted((a, b) => b - a) : [])
    others.unshift(await tapAt(rateHz, SCREEN_TAPS + 1));
  return { finger, baseline, others };
}

/** Each finger gets a load of its own, until the baseline answers one. */
async function screen(studio: Studio, fingers: Finger[]) {
  let screened: Awaited<ReturnType<typeof screenWith>> | undefined;
  for (const finger of fingers) {
    screened = await studio.play({}, (session) => screenWith(session, finger, studio.settings.rates));
    if (isReliable(screened.baseline)) break;
  }
  return screened;
}

/** One load for all rates. The rate at which most taps are odd, if any are, gets loads of its own, as does the baseline. */
export const recordTaps: Scenario<'taps'> = async (studio) => {
  const { state, controls } = await needEveryControl(studio);
  const screened = await screen(studio, state === 'playing' ? fingersOf(controls.filter(({ look }) => look)) : []);
  if (!screened) return { runs: [] };

  const { finger, baseline, others } = screened;
  const [odd] = others
    .filter((run) => fullOddShare(run, baseline) > 0)
    .sort((a, b) => fullOddShare(b, baseline) - fullOddShare(a, baseline) || b.rateHz - a.rateHz);
  const runAlone = (rateHz: number, slackMs: number): Promise<TapRun> =>
    studio.play({}, async (session) => {
      const tapAt = tapper(session, { ...finger, restMs: finger.restMs + slackMs });
      const run = await tapAt(rateHz, CONFIRM_TAPS);
      const last = await tapAt(baseline.rateHz, 2);
      return { ...run, alone: true, survived: actionsOf(last, baseline).every(Boolean) };
    });

  const runs: TapRun[] = [baseline, ...others];
  const first = odd && (await runAlone(odd.rateHz, 0));
  if (first) runs.push(first);
  if (first && oddShare(first, baseline) > 0) {
    const more = [runAlone(first.rateHz, SLACK_MS), runAlone(baseline.rateHz, 0), runAlone(baseline.rateHz, SLACK_MS)];
    runs.push(...(await Promise.all(more)));
  }
  return {
    tap: formatSteps(finger.steps),
    look: finger.control.look,
    runs: runs.map(({ rateHz, alone, answers, survived }) => ({ rateHz, alone, answers, survived })),
    loop: odd && (await studio.locate(baseline.stack)),
  };
};
