import type { Session } from '../browser/session.ts';
import { mainControls } from '../model/controls.ts';
import { hasCode } from '../model/errors.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import { type Point, type Script, type Step, selectorOf, verbOf } from '../model/step.ts';

/** Often enough to keep a flappy bird in the air, and no multiple of any frame time. */
export const TAP_EVERY_MS = 470;
const SWEEP_EVERY_MS = 710;
/** A held key is exchanged for its opposite after this long, so that the player does not stay against a wall. */
const TURN_EVERY_MS = 1490;
export const GESTURE_EVERY_MS = 2 * TAP_EVERY_MS;

/** Something to do at a game time. */
export interface Cue {
  atMs: number;
  act(): unknown;
  /** It only gives input or queues a call, so the game need not have been played up to it. */
  isQueued?: boolean;
}

export const isShown = async (session: Session, selector: string): Promise<boolean> =>
  (await session.call('find', selector)).some((place) => place !== null && place !== 'invalid');

/** Does a step unless its element is gone, which it may be between being seen and being pressed. */
export async function tryStep(session: Session, step: Step): Promise<void> {
  const selector = selectorOf(step);
  if (selector && !(await isShown(session, selector))) return;
  await session.perform([step]).catch((error) => {
    if (!hasCode(error, 'step')) throw error;
  });
}

/** Plays for `durationMs` and does each cue at its time. */
export async function follow(session: Session, cues: Cue[], durationMs: number): Promise<void> {
  const startMs = session.nowMs;
  for (const cue of [...cues.toSorted((a, b) => a.atMs - b.atMs), undefined]) {
    const aheadMs = startMs + (cue?.atMs ?? durationMs) - session.nowMs;
    if (aheadMs > 1e-3 || cue?.isQueued) session.queueWait(Math.max(0, aheadMs));
    if (!cue?.isQueued) await session.playQueue();
    await cue?.act();
  }
}

/** A script's events. What is still held at `durationMs` is let go then. */
export const cuesOf = (session: Session, script: Script, durationMs: number): Cue[] =>
  script.flatMap(({ atMs, step }): Cue[] => {
    if (selectorOf(step)) return [{ atMs, act: () => tryStep(session, step) }];
    const { at, to = at } = step as { at: Point; to?: Point };
    return verbOf(step)
      .gesture(step, { at, to, isHovered: true })
      .events.map(({ atMs: afterMs, send }) => ({
        atMs: Math.min(atMs + afterMs, durationMs),
        act: () => send(session.dispatcher),
        isQueued: true,
      }));
  });

export const perform = (session: Session, script: Script, durationMs: number): Promise<void> =>
  follow(session, cuesOf(session, script, durationMs), durationMs);

/** The inputs that use these controls. Those of one kind take turns, and `turn` says how many turns are over. */
export function scriptFor(controls: Control[], durationMs: number, turn = 0): Script {
  const every = (periodMs: number, steps: Step[]): Script =>
    Array.from({ length: steps.length > 0 ? Math.ceil(durationMs / periodMs) : 0 }, (_, beat) => ({
      atMs: beat * periodMs,
      step: steps[(turn * Math.ceil(durationMs / periodMs) + beat) % steps.length] as Step,
    }));
  const ofKind = <Kind extends Control['kind']>(kind: Kind) =>
    controls.filter((control): control is Extract<Control, { kind: Kind }> => control.kind === kind);
  const holds = ofKind('hold').flatMap(({ keys, opposite }) => [keys, opposite].filter(({ length }) => length > 0));
  const [mainTap, ...otherTaps] = ofKind('tap').map(({ step }) => step);
  return [
    ...every(
      TURN_EVERY_MS,
      holds.map((keys) => ({ kind: 'hold', keys, durationMs: TURN_EVERY_MS })),
    ),
    ...every(
      SWEEP_EVERY_MS,
      ofKind('pointer').flatMap(({ from, to }) => [to, from].map((at) => ({ kind: 'move', at }))),
    ),
    ...every(TAP_EVERY_MS, mainTap ? [mainTap] : []),
    ...every(TAP_EVERY_MS, otherTaps).map(({ atMs, step }) => ({ atMs: atMs + TAP_EVERY_MS / 2, step })),
    ...every(
      GESTURE_EVERY_MS,
      ofKind('gesture').flatMap(({ steps }) => steps),
    ),
  ].filter(({ atMs }) => atMs < durationMs);
}

/** Uses the main controls for a while, whatever becomes of the game. The same inputs come at the same game times in every run. */
export const drive = (session: Session, controls: Control[], durationMs: number): Promise<void> =>
  perform(session, scriptFor(mainControls(controls), durationMs), durationMs);
