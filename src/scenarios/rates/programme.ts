import { sum } from '../../analysis/statistics.ts';
import { describeInput, mainControls } from '../../model/controls.ts';
import type { Control, Gameplay } from '../../model/recordings/gameplay.ts';
import type { Phase } from '../../model/recordings/rates.ts';
import type { Script, Step } from '../../model/step.ts';
import { GESTURE_EVERY_MS, scriptFor } from '../../play/script.ts';
import type { Budget } from '../budget.ts';

/** A phase, with its inputs. They are held and not timed, since a held key means the same at any speed. */
export interface Part extends Phase {
  durationMs: number;
  script: Script;
  /** Its inputs come this many times later. */
  stretch?: number;
  /** It begins in a load of its own, since the round would not last for it. */
  isFresh?: boolean;
}

const LEAD_MS = 1500;
/** Things are seen at rest before any input. */
const FIRST_LOOK_MS = 50;
const RETURN = { holdMs: 600, restMs: 600 };
const JUMP = { holdMs: 1000, restMs: 300 };
const ROAM_MS = 4000;
const MAX_JUMPS = 3;
const MAX_GESTURES = 3;
/** A round that was seen to end this soon is not counted on to last through the next phase. */
const SHORT_ROUND_MS = 5000;

const describe = (controls: Control[]): string => controls.flatMap(describeInput).join(', ') || 'no input';

const driving = (kind: Phase['kind'], durationMs: number, used: Control[]): Part => ({
  kind,
  input: describe(used),
  durationMs,
  script: scriptFor(used, durationMs - FIRST_LOOK_MS).map(({ atMs, step }) => ({ atMs: atMs + FIRST_LOOK_MS, step })),
});

const holding = (kind: Phase['kind'], keys: string[], { holdMs, restMs }: typeof JUMP): Part => ({
  kind,
  input: `holding ${keys[0]}, then letting go`,
  durationMs: FIRST_LOOK_MS + holdMs + restMs,
  script: [{ atMs: FIRST_LOOK_MS, step: { kind: 'hold', keys, durationMs: holdMs } }],
});

/** A finger or a stick stays down for long enough that what it moves can be timed. */
const lasting = (step: Step): Step =>
  step.kind === 'tap' || step.kind === 'pad' ? { ...step, durationMs: RETURN.holdMs } : step;

const gesturing = (kind: Phase['kind'], control: Extract<Control, { kind: 'gesture' }>): Part =>
  driving(kind, FIRST_LOOK_MS + Math.min(4, Math.max(2, control.steps.length)) * GESTURE_EVERY_MS, [
    { ...control, steps: control.steps.map(lasting) },
  ]);

function inRounds(parts: Part[], roundMs = Infinity): Part[] {
  let playedMs = 0;
  return parts.map((part, order) => {
    const isFresh = order > 0 && roundMs < SHORT_ROUND_MS && playedMs + part.durationMs > roundMs;
    playedMs = (isFresh ? 0 : playedMs) + part.durationMs;
    return { ...part, isFresh };
  });
}

/** What every run plays. Its beginning alone is enough for most faults. */
export function programmeFor({ controls, roundMs }: Gameplay): Part[] {
  const [main] = controls;
  const steering = mainControls(controls).find((control) => control.kind === 'hold');
  const tapKeys = controls.flatMap((control) =>
    control.kind === 'tap' && control.look && control.step.kind === 'key' ? [control.step.keys] : [],
  );
  const gestures = controls.flatMap((control) => (control.kind === 'gesture' && control !== main ? [control] : []));
  // A game that is only tapped is lost when the tapping stops.
  const isFlappy = main?.kind === 'tap' && !steering;
  const roaming = controls.filter(({ kind, mayRestart }) => !mayRestart && (kind !== 'gesture' || main?.kind === kind));
  const parts = [
    main?.kind === 'gesture' ? gesturing('lead', main) : driving('lead', LEAD_MS, main ? [main] : []),
    ...(steering?.opposite.length ? [holding('return', steering.opposite, RETURN)] : []),
    ...(isFlappy ? [driving('return', LEAD_MS, mainControls(controls))] : []),
    ...tapKeys.slice(0, isFlappy ? 1 : MAX_JUMPS).map((keys) => holding('jump', keys, JUMP)),
    ...(isFlappy ? [] : gestures.slice(0, MAX_GESTURES).map((control) => gesturing('gesture', control))),
    driving('roam', ROAM_MS, isFlappy ? mainControls(controls) : roaming),
  ];
  return inRounds(parts, isFlappy ? Infinity : roundMs);
}

/** The longest beginning of a programme that a slow game can play at these rates in the time. */
export function within(parts: Part[], ratesHz: number[], frameMs: number, budget: Budget): Part[] {
  const costOf = (count: number): number =>
    (sum(parts.slice(0, count).map(({ durationMs }) => durationMs)) / 1000) * sum(ratesHz) * frameMs;
  return parts.filter(({ input }, order) => order === 0 || budget.allows(`the play with ${input}`, costOf(order + 1)));
}

/** For a game in which nothing went far enough to be timed. */
export const LONG_WATCH: Part = { kind: 'watch', input: 'no input', durationMs: 8000, script: [] };
