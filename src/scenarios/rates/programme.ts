import { sum } from '../../analysis/statistics.ts';
import type { Session } from '../../browser/session.ts';
import type { Control } from '../../model/recordings/gameplay.ts';
import type { Phase } from '../../model/recordings/rates.ts';
import { formatSteps } from '../../model/step-text.ts';
import { type Cue, cuesFor, follow } from '../drive.ts';

/** A phase, with its inputs. They are held and not timed, since a held key means the same at any speed. */
export interface Part extends Phase {
  durationMs: number;
  cues(session: Session): Cue[];
}

const LEAD_MS = 1500;
/** Things are seen at rest before any input. */
const FIRST_LOOK_MS = 50;
const RETURN = { holdMs: 600, restMs: 600 };
const JUMP = { holdMs: 1000, restMs: 300 };
const ROAM_MS = 4000;

const hold = (session: Session, keys: string[], fromMs: number, toMs: number): Cue[] => [
  { atMs: fromMs, act: () => session.keyDown(keys) },
  { atMs: toMs, act: () => session.keyUp(keys) },
];

function describe(control: Control): string {
  if (control.kind === 'pointer') return 'moving the pointer';
  return control.kind === 'hold' ? `holding ${control.keys[0]}` : `repeating ${formatSteps([control.step])}`;
}

/** What every run plays. Its beginning alone is enough for most faults. */
export function programmeFor(controls: Control[]): Part[] {
  const [main] = controls;
  const steering = controls.find((control) => control.kind === 'hold');
  const tapKeys = controls.flatMap((control) =>
    control.kind === 'tap' && control.step.kind === 'key' ? [control.step.keys] : [],
  );
  // A game that is only tapped is lost when the tapping stops.
  const isFlappy = main?.kind === 'tap' && !steering;
  const driving = (kind: Phase['kind'], durationMs: number, used: Control[]): Part => ({
    kind,
    input: used.map(describe).join(', ') || 'no input',
    durationMs,
    cues: (session) =>
      cuesFor(session, used, durationMs - FIRST_LOOK_MS).map(({ atMs, act }) => ({ atMs: atMs + FIRST_LOOK_MS, act })),
  });
  const holding = (kind: Phase['kind'], keys: string[], { holdMs, restMs }: typeof JUMP): Part => ({
    kind,
    input: `holding ${keys[0]}, then letting go`,
    durationMs: FIRST_LOOK_MS + holdMs + restMs,
    cues: (session) => hold(session, keys, FIRST_LOOK_MS, FIRST_LOOK_MS + holdMs),
  });
  return [
    driving('lead', LEAD_MS, main ? [main] : []),
    ...(steering ? [holding('return', steering.opposite, RETURN)] : []),
    ...(isFlappy ? [driving('return', LEAD_MS, controls)] : []),
    ...tapKeys.slice(0, 2).map((keys) => holding('jump', keys, JUMP)),
    driving('roam', ROAM_MS, controls),
  ];
}

/** The longest beginning of a programme that a slow game can play at these rates in the time. */
export function within(parts: Part[], ratesHz: number[], frameMs: number, budgetMs: number): Part[] {
  const costOf = (count: number): number =>
    (sum(parts.slice(0, count).map(({ durationMs }) => durationMs)) / 1000) * sum(ratesHz) * frameMs;
  return parts.filter((_, order) => order === 0 || costOf(order + 1) <= budgetMs);
}

/** For a game in which nothing went far enough to be timed. */
export const LONG_WATCH: Part = { kind: 'watch', input: 'no input', durationMs: 8000, cues: () => [] };

/** Plays a part, with more cues of the caller's own. */
export const playPart = (session: Session, { cues, durationMs }: Part, more: Cue[] = []): Promise<void> =>
  follow(session, [...cues(session), ...more], durationMs);
