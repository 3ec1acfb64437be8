import { answerMsOf, answerOf, WINDOW_MS } from '../analysis/answers.ts';
import { isOpenAt, isRegular, shortTapsOf, TAP_LENGTHS_MS, type Tally, tallyAt } from '../analysis/tap-tallies.ts';
import { describeInput } from '../model/controls.ts';
import { mulberry32, shuffled } from '../model/random.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import type { TappedControl, Taps } from '../model/recordings/taps.ts';
import { type Step, selectorOf } from '../model/step.ts';
import { DOWN, LEFT, RIGHT, UP } from '../play/trials.ts';
import { Budget } from './budget.ts';
import { needEveryControl } from './gameplay.ts';
import type { Gatherer } from './gatherer.ts';
import { playTurns, type Turn } from './play-turns.ts';

const FIRST_TAPS = { reference: 4, other: 3, short: 8 };
const MOST_TAPS = 30;
/** A flappy bird needs no rest between taps, and a jump or a reload about this much. */
const REST_MS = 900;
/** Each tap comes this much later in the frame and the step than the last. */
const PHASE_MS = 13.7;
const LONGEST_STEP_MS = 50;
const MARGIN_MS = 35;
const TIME_SHARE = 0.5;
const SEED = 1;

/** One way to tap a control. */
interface Finger {
  /** Used in turn, so that a walking player stays off the walls. */
  steps: Step[];
  restMs: number;
}

/** The ways to tap, in the order in which they are tried. */
function fingersOf(control: Control): Finger[] {
  if (control.kind === 'tap') return [0, REST_MS, 2 * REST_MS].map((restMs) => ({ steps: [control.step], restMs }));
  if (control.kind === 'gesture') return [2 * REST_MS, 6 * REST_MS].map((restMs) => ({ steps: control.steps, restMs }));
  if (control.kind !== 'hold') return [];
  const [one, other] = control.keys.includes('ArrowUp') ? [RIGHT, LEFT] : [UP, DOWN];
  const taps = (...ways: string[][]): Step[] =>
    ways.filter(({ length }) => length > 0).map((keys) => ({ kind: 'key', keys }));
  return [
    { steps: taps(control.keys, control.opposite), restMs: 0 },
    // A snake cannot turn back, and some walk a whole cell for each tap.
    { steps: taps(control.keys, one.keys, control.opposite, other.keys), restMs: 0 },
    { steps: taps(control.keys, control.opposite), restMs: REST_MS },
  ];
}

const lasting = (step: Step, durationMs: number): Step =>
  step.kind === 'key'
    ? { kind: 'hold', keys: step.keys, durationMs }
    : step.kind === 'click'
      ? { ...step, durationMs }
      : step;

function tapTurn(
  { taps }: TappedControl,
  control: Control,
  { steps, restMs }: Finger,
  rateHz: number,
  heldMs: number = TAP_LENGTHS_MS.usual,
): Turn {
  return async (switcher) => {
    const step = lasting(steps[taps.length % steps.length] as Step, heldMs);
    const atMs = 2 * WINDOW_MS + ((taps.length * PHASE_MS) % LONGEST_STEP_MS);
    // A sling acts when it is let go.
    const pressedMs = atMs + (step.kind === 'drag' ? step.durationMs : 0);
    // The display changes only around the tap, so that a game which is merely too fast is not lost meanwhile.
    const cues = [
      switcher.rateCue(pressedMs - MARGIN_MS, rateHz),
      switcher.rateCue(pressedMs + heldMs + 2 * MARGIN_MS, switcher.referenceHz),
    ];
    const motion = await switcher.play(
      [{ atMs, step }],
      pressedMs + answerMsOf(control) + LONGEST_STEP_MS + restMs,
      switcher.referenceHz,
      cues,
    );
    if (motion && !motion.isLost) taps.push({ rateHz, heldMs, ...answerOf(motion, control, pressedMs) });
  };
}

/** Finds a way to tap that the game answers, and then taps at each rate in turn until lost taps can be told from chance. */
function* tapping(
  tapped: TappedControl,
  control: Control,
  [referenceHz = 60, ...ratesHz]: number[],
  budget: Budget,
): Generator<Turn> {
  const random = mulberry32(SEED);
  /** In a fixed order, one rate would get every tap of a key that does nothing. */
  function* repeating(goesOn: (made: number) => boolean, ...turns: Turn[]): Generator<Turn> {
    for (let made = 0; made < MOST_TAPS && goesOn(made) && budget.allows(`some taps of ${tapped.name}`); made++)
      yield* shuffled(turns, random);
  }
  let best: { finger: Finger; taps: TappedControl['taps']; tally: Tally } | undefined;
  for (const finger of fingersOf(control)) {
    tapped.taps = [];
    const isShort = (made: number): boolean =>
      made < 2 * FIRST_TAPS.reference && tapped.taps.length < FIRST_TAPS.reference;
    yield* repeating(isShort, tapTurn(tapped, control, finger, referenceHz));
    const tally = tallyAt(tapped, referenceHz, referenceHz);
    if (!best || tally.taps - tally.odd > best.tally.taps - best.tally.odd) best = { finger, taps: tapped.taps, tally };
    if (isRegular(tally) && tally.odd === 0) break;
  }
  if (!best) return;
  const { finger, taps, tally } = best;
  tapped.taps = taps;
  if (!isRegular(tally)) return;

  const at = (rateHz: number, heldMs?: number): Turn => tapTurn(tapped, control, finger, rateHz, heldMs);
  yield* repeating((made) => made < FIRST_TAPS.other, ...ratesHz.map((rateHz) => at(rateHz)), at(referenceHz));
  for (const rateHz of ratesHz.toReversed())
    yield* repeating(() => isOpenAt(tapped, referenceHz, rateHz, ratesHz), at(rateHz), at(referenceHz));
  if (control.kind !== 'tap' || selectorOf(control.step)) return;
  yield* repeating((made) => made < FIRST_TAPS.short, at(referenceHz, TAP_LENGTHS_MS.short));
  yield* repeating(
    () => shortTapsOf(tapped, referenceHz).isOpen,
    at(referenceHz, TAP_LENGTHS_MS.short),
    at(referenceHz),
  );
}

/** Taps each control that acts on a tap, and lets go of each sling. Where there is none, it taps the keys that steer. */
export const recordTaps: Gatherer<'taps'> = async (context) => {
  const { state, controls } = await needEveryControl(context);
  const { rates } = context.settings;
  const recording: Taps = { controls: [], playedMs: 0 };
  const visible = state === 'playing' ? controls.filter(({ look, mayRestart }) => look && !mayRestart) : [];
  const tappable = visible.filter(({ kind }) => kind === 'tap' || kind === 'gesture');
  const held = visible.filter(({ kind }) => kind === 'hold');
  if (tappable.length + held.length === 0) return recording;

  function* plan(): Generator<Turn> {
    yield async (switcher) => {
      recording.loop = await context.locate(
        (await switcher.play([], 2 * LONGEST_STEP_MS, switcher.referenceHz))?.loops[0]?.stack ?? '',
      );
    };
    const budget = new Budget(context, TIME_SHARE);
    for (const control of [...tappable, ...held.slice(0, 1)]) {
      const isAnswered = recording.controls.some((tapped) =>
        isRegular(tallyAt(tapped, rates[0] as number, rates[0] as number)),
      );
      if (control.kind === 'hold' && isAnswered) return;
      const tapped = {
        name: (describeInput(control)[0] as string).replace(/^hold/, 'key'),
        look: control.look,
        taps: [],
      };
      recording.controls.push(tapped);
      yield* tapping(tapped, control, rates, budget);
    }
  }
  await playTurns(context, plan(), {
    seed: SEED,
    onPlayed(playedMs) {
      recording.playedMs += playedMs;
    },
  });
  return recording;
};
