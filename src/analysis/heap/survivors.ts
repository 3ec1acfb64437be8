import { type Allocation, SAMPLE_BYTES } from '../../model/allocation.ts';
import type { CallFrame } from '../../model/source.ts';
import { groupBy } from '../group-by.ts';
import { median, stepsOf, sum } from '../statistics.ts';

/** A line whose allocations pile up. */
export interface GrowingSite {
  stack: CallFrame[];
  bytesPerRound: number;
}

/** In standard deviations of the sampling. */
const MARGIN = 3;

const bytesOf = (survivors: Allocation[]): number => sum(survivors.map(({ bytes }) => bytes));

/** What was freed and made anew is sampled afresh, so its size differs by chance. What stayed is counted the same. */
function grew(before: Allocation[], after: Allocation[]): boolean {
  const alive = new Set(after.map(({ id }) => id));
  const freedBytes = bytesOf(before.filter(({ id }) => !alive.has(id)));
  return bytesOf(after) - bytesOf(before) > MARGIN * Math.sqrt(2 * freedBytes * SAMPLE_BYTES);
}

/**
 * The functions that hold more after most rounds than before them, and still did in the last two, largest first, from
 * what was alive after each. That leaves out what was made once, what only the latest round holds, and a full cache.
 */
export function findGrowingSites(rounds: Allocation[][]): GrowingSite[] {
  const bySite = rounds.map((survivors) => groupBy(survivors, ({ stack }) => JSON.stringify(stack[0])));
  return [...(bySite.at(-1) ?? [])]
    .flatMap(([site, last]) => {
      const held = bySite.map((sites) => sites.get(site) ?? []);
      const steps = stepsOf(held.map(bytesOf));
      const bytesPerRound = Math.round(sum(steps) / steps.length);
      const stillGrows = held.slice(-3, -1).some((before) => grew(before, last));
      return median(steps) > 0 && bytesPerRound > 0 && stillGrows ? { stack: last[0].stack, bytesPerRound } : [];
    })
    .sort((a, b) => b.bytesPerRound - a.bytesPerRound);
}
