import type { Session } from '../browser/session.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import { TAP_MS, verbOf } from '../model/step.ts';

/** Often enough to keep a flappy bird in the air, and no multiple of any frame time. */
const TAP_EVERY_MS = 470;
const SWEEP_EVERY_MS = 710;
/** A held key is exchanged for its opposite after this long, so that the player does not stay against a wall. */
const TURN_EVERY_MS = 1490;

/** Something to do at a game time. */
export interface Cue {
  atMs: number;
  act(): Promise<unknown>;
}

/** Plays for `durationMs` and does each cue at its time. */
export async function follow(session: Session, cues: Cue[], durationMs: number): Promise<void> {
  const startMs = session.nowMs;
  for (const cue of [...cues.toSorted((a, b) => a.atMs - b.atMs), undefined]) {
    const aheadMs = startMs + (cue?.atMs ?? durationMs) - session.nowMs;
    if (aheadMs > 1e-3) await session.advance(aheadMs);
    await cue?.act();
  }
}

/** The inputs that play with the best control of each kind. At the end nothing is held. */
export function cuesFor(session: Session, controls: Control[], durationMs: number): Cue[] {
  const every = (periodMs: number, cues: (atMs: number, isEven: boolean) => Cue[]): Cue[] =>
    Array.from({ length: Math.ceil(durationMs / periodMs) }, (_, beat) => cues(beat * periodMs, beat % 2 === 0)).flat();
  const press = (atMs: number, forMs: number, down: Cue['act'], up: Cue['act']): Cue[] => [
    { atMs, act: down },
    { atMs: Math.min(atMs + forMs, durationMs), act: up },
  ];
  const pressKeys = (atMs: number, forMs: number, keys: string[]): Cue[] =>
    press(
      atMs,
      forMs,
      () => session.keyDown(keys),
      () => session.keyUp(keys),
    );

  function cuesOf(control: Control): Cue[] {
    if (control.kind === 'hold')
      return every(TURN_EVERY_MS, (atMs, isEven) =>
        pressKeys(atMs, TURN_EVERY_MS, isEven ? control.keys : control.opposite),
      );
    if (control.kind === 'pointer')
      return every(SWEEP_EVERY_MS, (atMs, isEven) => [
        { atMs, act: () => session.perform([{ kind: 'move', at: isEven ? control.to : control.from }]) },
      ]);
    const { step } = control;
    if (step.kind === 'key') return every(TAP_EVERY_MS, (atMs) => pressKeys(atMs, TAP_MS, step.keys));
    const { at } = step;
    return every(TAP_EVERY_MS, (atMs) =>
      typeof at === 'string'
        ? [{ atMs, act: () => session.perform([step]) }]
        : verbOf(step)
            .gesture(step, { at, to: at, isHovered: true })
            .events.map((event) => ({
              atMs: Math.min(atMs + event.atMs, durationMs),
              act: () => event.send(session.dispatcher),
            })),
    );
  }
  return controls.filter((control) => control === controls.find(({ kind }) => kind === control.kind)).flatMap(cuesOf);
}

/** Plays for a while. The same inputs come at the same game times in every run. */
export const drive = (session: Session, controls: Control[], durationMs: number): Promise<void> =>
  follow(session, cuesFor(session, controls, durationMs), durationMs);
