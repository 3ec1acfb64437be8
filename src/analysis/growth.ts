import type { Upkeep } from '../model/recordings/upkeep.ts';
import { median, sum } from './statistics.ts';

/** Fewer samples than this cannot tell growth from warm-up. */
export const MIN_SAMPLES = 3;

/** The median of the slopes between all pairs (Theil-Sen), which one spike or drop does not move. */
const robustSlope = (values: number[]): number =>
  median(values.flatMap((from, start) => values.slice(start + 1).map((to, gap) => (to - from) / (gap + 1))));

const afterWarmUp = (series: number[]): number[] => series.slice(Math.max(1, Math.floor(series.length / 4)));

/** The slope of a series as a whole, even if it has since levelled off or is for the moment falling. */
export const trendOf = (series: number[]): number => robustSlope(afterWarmUp(series));

/**
 * By how much a series goes on rising from one sample to the next; 0 when it levels off.
 *
 * The first quarter is warm-up. Of the rest, each third must have a higher floor than the one before, which a sawtooth
 * has not, and the last must still be rising, which a full cache is not. The least of those rates is the answer, so
 * that compiled code, which grows ever more slowly, adds little to it.
 */
export function steadyGrowth(series: number[]): number {
  if (series.length < MIN_SAMPLES) return 0;
  const values = afterWarmUp(series);
  const width = Math.floor(values.length / 3);
  const rates = [robustSlope(values), robustSlope(values.slice(-Math.max(width, 3)))];
  if (width >= 2) {
    const floor = (fromEnd: number) => Math.min(...values.slice(-fromEnd * width).slice(0, width));
    rates.push((floor(1) - floor(2)) / width, (floor(2) - floor(3)) / width);
  }
  return Math.max(0, Math.min(...rates));
}

export const heapGrowth = (heap: Upkeep['heap']): number => sum(Object.values(heap).map(steadyGrowth));

export const heapTotals = (heap: Upkeep['heap']): number[] =>
  heap.script.map((_, round) => sum(Object.values(heap).map((part) => part[round] ?? 0)));

/** The first round after which a series that goes on at that rate is over the limit. */
export function roundOver(series: number[], rate: number, limit: number): number {
  const reached = series.findIndex((value) => value > limit);
  return reached >= 0 ? reached + 1 : series.length + Math.floor((limit - (series.at(-1) ?? 0)) / rate) + 1;
}
