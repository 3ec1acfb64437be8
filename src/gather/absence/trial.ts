import { anythingMoved } from '../../analysis/moves.ts';
import { isReadout, leapOfReadout } from '../../analysis/stall/aftermath.ts';
import { crossingsOf, type Gap } from '../../analysis/stall/crossings.ts';
import { growthOf } from '../../analysis/stall/pile-up.ts';
import type { CallCounter } from '../../browser/coverage.ts';
import type { Session } from '../../browser/session.ts';
import type { CallCounts } from '../../model/call-counts.ts';
import type { Absence } from '../../model/recordings/absences.ts';
import type { Control } from '../../model/recordings/gameplay.ts';
import type { Step } from '../../model/step.ts';
import type { Loop, Motion } from '../../model/track.ts';
import { perform, scriptFor } from '../../play/script.ts';
import { leave } from './leave.ts';
import { findSurges } from './surges.ts';

/** An engine may act on a frame's time only in the next. */
const SETTLING_FRAMES = 3;
/** A throttled timer runs once a second. Over a long absence, a higher rate than this was not throttled. */
const UNTHROTTLED_PER_SECOND = 10;

const SUSPECT_BILL = 5;

export type AbsencePlan = Pick<Absence, 'kind' | 'durationMs' | 'afterMs'>;

export interface Conditions {
  controls: Control[];
  /** Counts the trials, so that each takes another key than the last. */
  turn: number;
  leadMs: number;
  rateHz: number;
  /** What ends this game's pause. The first frame after that is as much a return as any. */
  unpause?: Step[];
  counter?: CallCounter;
}

export interface Outcome {
  absence: Absence;
  movedBefore: boolean;
  movedAfter: boolean;
  /** The game reloaded or left its page. */
  ended: boolean;
  /** A number or a bar changed by more than a little meanwhile. */
  hasBilled: boolean;
  loops: Loop[];
}

/** There and back in turn, which keeps the player off the walls. */
function keysFor({ controls, turn }: Conditions): { keys: string[]; hold?: Control } {
  const hold = controls.find((control) => control.kind === 'hold');
  return { keys: (turn % 2 === 1 && hold?.opposite.length ? hold.opposite : hold?.keys) ?? [], hold };
}

/** An element that each tap makes is an effect, such as a rising "+1". The browser animates it, and lets it play out meanwhile. */
function withoutEffects(motion: Motion, controls: Control[]): Motion {
  const made = motion.populations.filter(
    ({ look, birthsMs }) =>
      birthsMs.length > 0 && controls.some((control) => control.kind === 'tap' && control.look === look),
  );
  return {
    ...motion,
    tracks: motion.tracks.filter((track) => track.witness !== 'dom' || !made.some(({ look }) => look === track.look)),
  };
}

/** Plays up to an absence with a key held, stays away, and comes back. */
export async function runTrial(session: Session, plan: AbsencePlan, conditions: Conditions): Promise<Outcome> {
  const { kind, durationMs, afterMs } = plan;
  const { controls, leadMs, unpause, counter } = conditions;
  const { keys, hold } = keysFor(conditions);
  const others = controls.filter((control) => control.kind !== 'hold');
  const gap: Gap = { leftMs: 0, backMs: 0, settledMs: 0 };
  const counts: CallCounts[] = [];
  const count = async (): Promise<unknown> => counter && counts.push(await counter.take());

  const motion = await session.watch(async () => {
    const startMs = session.nowMs;
    await session.keyDown(keys);
    await counter?.take();
    await perform(session, scriptFor(others, leadMs, conditions.turn), leadMs);
    await count();
    // Recorded times are rounded to 0.1 ms.
    gap.leftMs = session.nowMs - startMs + 0.1;
    gap.backMs = gap.leftMs + durationMs;
    await leave(session, kind, durationMs);
    await count();
    const returnedMs = session.nowMs;
    if (unpause && kind !== 'hitch') await session.perform(unpause);
    // A held key repeats, so a game that forgot it on blur hears of it again.
    await session.keyDown(keys);
    await session.advanceFrames(SETTLING_FRAMES);
    await count();
    gap.settledMs = gap.backMs + session.nowMs - returnedMs;
    await session.advance(afterMs);
    await count();
    await session.keyUp(keys);
  });

  const timerCalls = Math.max(0, ...motion.loops.map((loop) => (loop.kind === 'timer' ? loop.calls : 0)));
  const [usual, away, back, later] = counts;
  const counted = counter && usual && away && back && later;
  const expectedCalls = (UNTHROTTLED_PER_SECOND * durationMs) / 1000 + (leadMs + afterMs) / 4;
  return {
    absence: {
      ...plan,
      rateHz: conditions.rateHz,
      crossings: crossingsOf(withoutEffects(motion, controls), gap, hold),
      growth: growthOf(motion, gap),
      unthrottled: kind !== 'hitch' && timerCalls > expectedCalls,
      ...(counted && { surges: await findSurges(counter, { usual, away, back, later }) }),
    },
    movedBefore: anythingMoved(motion, -Infinity, gap.leftMs),
    movedAfter: anythingMoved(motion, gap.settledMs),
    ended: motion.endedMs !== undefined,
    hasBilled: motion.gauges.some((gauge) => isReadout(gauge) && Math.abs(leapOfReadout(gauge, gap)) >= SUSPECT_BILL),
    loops: motion.loops,
  };
}
