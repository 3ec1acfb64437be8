import type { Tally } from '../../model/calls/sites.ts';
import { groupBy } from '../group-by.ts';
import { sum } from '../statistics.ts';

const UNSUMMED = new Set(['site', 'rateHz', 'order', 'root', 'isNative', 'largest']);

/** One tally for each site and rate, from those of all loads, frames and workers. */
export const joined = (tallies: Tally[]): Tally[] =>
  [...groupBy(tallies, ({ site, rateHz }) => `${site} ${rateHz}`).values()].map(([first, ...others]) => {
    if (others.length === 0) return first;
    const all = (key: string): number[] => [first, ...others].map((tally) => tally[key as 'calls']);
    const sums = Object.keys(first).flatMap((key) => (UNSUMMED.has(key) ? [] : [[key, sum(all(key))]]));
    return { ...first, ...Object.fromEntries(sums), largest: Math.max(...all('largest')) };
  });
