import type { Session } from '../../browser/session.ts';
import type { AbsenceKind } from '../../model/recordings/absences.ts';

/** Takes the player away for a while and brings them back. No frame has been drawn since when it returns. */
export async function leave(session: Session, kind: AbsenceKind, durationMs: number): Promise<void> {
  if (kind === 'hitch') {
    await session.call('hitch', durationMs);
    return;
  }
  await session.call('setVisibility', kind);
  if (durationMs > 0) await session.advance(durationMs);
  await session.call('setVisibility', 'visible');
}
