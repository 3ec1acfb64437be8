import type { Pairs } from '../../model/recordings/timed-play.ts';
import type { Assessed } from '../timing/assess.ts';
import { compare } from '../timing/compare.ts';
import { type Signal, signalsOf } from '../timing/signals.ts';

/** What became of a signal that was off. */
export type Outcome = 'cured' | 'off' | 'unread';

/** The least and the most readings on which an outcome rests. Counts need many more than speeds. */
const READINGS = { timed: [2, 12], counted: [8, 30] } as const;
/** A signal is cured when less than this share of its difference is left, or less than `LEAST_LEFT`, as logarithms. */
const LEFT_SHARE = { timed: 0.25, counted: 0.45 };
const LEAST_LEFT = 0.05;

/** How far off a signal is, as a logarithm, and how far off that may be. */
function offOf(signal: Signal): { off: number; error: number } {
  const { overall, error } = compare(signal, 0);
  return { off: Math.abs(overall), error };
}

/** The outcome that some pairs show, or none while more could change it. With `isLast` there will be no more. */
export function outcomeOf(target: Assessed, pairs: Pairs, isLast: boolean): { readings: number; outcome?: Outcome } {
  const way = target.measure === 'amount' || target.measure === 'count' ? 'counted' : 'timed';
  const [least, most] = READINGS[way];
  const allowed = Math.max(LEAST_LEFT, LEFT_SHARE[way] * Math.abs(Math.log(target.ratio)));
  const related = signalsOf(pairs).filter(
    ({ look, id, quantity, action }) =>
      look === target.look && quantity === target.quantity && action === target.action && (target.id || !id),
  );
  // Entities have other ids in another load, so the one that is most off stands for the target.
  const own = related.filter(({ measure }) => measure === target.measure);
  const readings = Math.max(0, ...own.map((signal) => signal.readings.length));
  const [worst] = own
    .filter((signal) => signal.readings.length >= Math.max(least, readings / 2))
    .map(offOf)
    .sort((a, b) => b.off - a.off);
  const isTooFew = target.id && !own.some(({ id }) => id) && readings < most;
  if (!worst || (isTooFew && !isLast && worst.off < allowed))
    return { readings, outcome: isLast ? 'unread' : undefined };
  if (!isLast && readings < most && Math.abs(worst.off - allowed) < 2 * worst.error) return { readings };
  // A jump that takes its right time but goes four times as high is not cured.
  const isShifted = way === 'timed' && !!target.action && related.some((signal) => offOf(signal).off > 2 * allowed);
  return { readings, outcome: worst.off > allowed || isShifted ? 'off' : 'cured' };
}
