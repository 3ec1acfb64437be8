import type { Session } from '../browser/session.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import type { Point } from '../model/step.ts';

/** Often enough to keep a flappy bird in the air, and no multiple of any frame time. */
const TAP_EVERY_MS = 470;
const SWEEP_EVERY_MS = 710;
/** A held key is exchanged for its opposite after this long, so that the player does not stay against a wall. */
const TURN_EVERY_MS = 1490;

const sweepTo = ({ from, to }: { from: Point; to: Point }, beat: number): Point => (beat % 2 === 0 ? to : from);

/** Plays for a while with the best control of each kind. The same inputs come at the same game times in every run. */
export async function drive(session: Session, controls: Control[], durationMs: number): Promise<void> {
  const hold = controls.find((control) => control.kind === 'hold');
  const tap = controls.find((control) => control.kind === 'tap');
  const pointer = controls.find((control) => control.kind === 'pointer');
  const events: { atMs: number; act(): Promise<void> }[] = [];
  const every = (periodMs: number, act: (beat: number) => Promise<void>): void => {
    for (let beat = 0; beat * periodMs < durationMs; beat++)
      events.push({ atMs: beat * periodMs, act: () => act(beat) });
  };

  let held: string[] = [];
  if (hold) {
    every(TURN_EVERY_MS, async (beat) => {
      await session.keyUp(held);
      held = beat % 2 === 0 ? hold.keys : hold.opposite;
      await session.keyDown(held);
    });
  }
  if (pointer) every(SWEEP_EVERY_MS, (beat) => session.pointer('move', sweepTo(pointer, beat)));
  if (tap) every(TAP_EVERY_MS, () => session.perform([tap.step]));

  const startMs = session.nowMs;
  for (const { atMs, act } of events.sort((a, b) => a.atMs - b.atMs)) {
    if (startMs + atMs > session.nowMs) await session.advance(startMs + atMs - session.nowMs);
    await act();
  }
  if (startMs + durationMs > session.nowMs) await session.advance(startMs + durationMs - session.nowMs);
  await session.keyUp(held);
}
