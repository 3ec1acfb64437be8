import type { MemorySeries, Retainer } from '../model/recordings/memory-series.ts';
import { median, stepsOf, sum } from './statistics.ts';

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

/**
 * The steady growth that a series would have without its fall, if just one undid over half a usual rise. The fall is no
 * sawtooth's once it is outlived: the series has since risen for longer than before it.
 */
function withoutLoneFall(series: number[]): { growth: number; outlived: boolean } | undefined {
  const steps = stepsOf(series);
  const usual = median(steps);
  const [fall, ...others] = steps.filter((step) => step < -usual / 2);
  if (fall === undefined || others.length > 0) return undefined;
  const before = steps.indexOf(fall) + 1;
  const mended = series.map((value, at) => (at < before ? value : value + usual - fall));
  return { growth: Math.min(usual, steadyGrowth(mended)), outlived: series.length > 2 * (before + 1) };
}

/** The steady growth of a part of the heap. What is freed once, such as an intro or compiled code, hides none. */
export function partGrowth(series: number[]): number {
  const mended = withoutLoneFall(series);
  return Math.max(steadyGrowth(series), mended?.outlived ? mended.growth : 0);
}

/** Growth that only more samples can tell from a sawtooth. The other parts swing with the browser's own buffers. */
export const uncertainGrowth = ({ script, workers }: Pick<MemorySeries['heap'], 'script' | 'workers'>): number =>
  sum([script, workers].map(withoutLoneFall).map((mended) => (mended && !mended.outlived ? mended.growth : 0)));

/** The last two steps of a series together are less than `minStep`, the least growth that matters in one. */
export const hasLevelledOff = (series: number[], minStep: number): boolean =>
  series.length > 2 && Math.max(...stepsOf(series).slice(-2)) < minStep && sum(stepsOf(series).slice(-2)) < minStep;

export const heapGrowth = (heap: MemorySeries['heap']): number => sum(Object.values(heap).map(partGrowth));

export const heldBytes = (retainers: Retainer[]): number => sum(retainers.map(({ bytesPerRound }) => bytesPerRound));

export const heapTotals = (heap: MemorySeries['heap']): number[] =>
  heap.script.map((_, round) => sum(Object.values(heap).map((part) => part[round] ?? 0)));

/** The first round after which a series that goes on at that rate is over the limit. */
export function roundOver(series: number[], rate: number, limit: number): number {
  const reached = series.findIndex((value) => value > limit);
  return reached >= 0 ? reached + 1 : series.length + Math.floor((limit - (series.at(-1) ?? 0)) / rate) + 1;
}
