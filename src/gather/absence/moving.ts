import { anythingMoved } from '../../analysis/moves.ts';
import type { Session } from '../../browser/session.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import { drive } from '../../play/script.ts';

const LOOK_MS = 250;

export async function movesWhenPlayed(
  session: Session,
  { controls }: Gameplay,
  durationMs = LOOK_MS,
): Promise<boolean> {
  return anythingMoved(await session.watch(() => drive(session, controls, durationMs)));
}
