import type { Assessed } from './assess.ts';
import { isAlike } from './compare.ts';
import type { Difference } from './differences.ts';
import { ranked } from './timed.ts';

/** The signal that a difference is named and shown by. The repeat stops at the first proof, which may not be of the player. */
export function leaderOf(first: Difference, unsettled: Assessed[]): Difference {
  const likes = unsettled.filter((signal) => first.fails && signal.measure === first.measure && isAlike(first, signal));
  return { ...(ranked([first, ...likes])[0] as Assessed), fails: first.fails };
}
