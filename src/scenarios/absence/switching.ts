import { parseStack } from '../../analysis/stack.ts';
import type { Session } from '../../browser/session.ts';
import type { Switching } from '../../model/recordings/absences.ts';
import type { Loop } from '../../model/track.ts';
import type { Studio } from '../scenario.ts';
import { leave } from './leave.ts';

/** One switch of each kind is a round: an instant one, and one that lasts. */
const ROUND_MS = [0, 150];
const ROUNDS = 2;
/** Long enough for a loop that stops itself to do so, and for a new one to count as a loop. */
const SETTLE_MS = 120;

/** Switches away and back several times with no other input, and counts what is scheduled after each round. */
export async function switchTabs(session: Session, { locate }: Studio, busiest?: Loop): Promise<Switching> {
  const scheduled = async () => (await session.call('scheduled')).flat();
  const countLoops = async (): Promise<number> => {
    await session.advance(SETTLE_MS);
    return (await scheduled()).filter(({ kind, generation }) => kind === 'interval' || generation > 2).length;
  };

  const loops = [await countLoops()];
  let added = '';
  for (let round = 0; round < ROUNDS; round++) {
    for (const durationMs of ROUND_MS) {
      const known = new Set((await scheduled()).map(({ stack }) => stack));
      await leave(session, 'chrome', durationMs);
      added ||= (await scheduled()).find(({ stack }) => !known.has(stack))?.stack ?? '';
      await session.advanceFrames(2);
    }
    loops.push(await countLoops());
  }

  const switches = ROUNDS * ROUND_MS.length;
  if (loops[0] === loops.at(-1)) return { switches, loops };
  // The outermost frame is the handler that started the loop again.
  return {
    switches,
    loops,
    first: await locate(busiest?.stack ?? ''),
    added: await locate(parseStack(added).reverse()),
  };
}
