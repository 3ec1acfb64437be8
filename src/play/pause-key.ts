import { anythingMoved } from '../analysis/moves.ts';
import { type Step, waitStep } from '../model/step.ts';
import type { Playthrough } from './playthrough.ts';

const LOOK_MS = 350;
/** A pause may begin only when the key comes up, and a frame later. */
const LAG_MS = 150;
/** A round may end at one press by chance, and the next start another. That does not happen twice. */
const PRESSES = 4;

/** Whether an input stops all motion and sets it going again, in turn. To play with it would freeze half of the play. */
export async function togglesPause(playthrough: Playthrough, step: Step): Promise<boolean> {
  async function movesAfter(steps: Step[]): Promise<boolean> {
    const { motion } = (await playthrough.do([...steps, waitStep(LOOK_MS)])).after;
    return anythingMoved(motion, motion.durationMs - LOOK_MS + LAG_MS);
  }
  let moves = await movesAfter([]);
  for (let count = 0; count < PRESSES; count++, moves = !moves) if ((await movesAfter([step])) === moves) return false;
  return true;
}
