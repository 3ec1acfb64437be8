import type { Holding, ResourceKind } from '../model/calls/resources.ts';
import type { ResourceSeries } from '../model/recordings/memory-series.ts';
import { steadyGrowth } from './growth.ts';
import { stepsOf, sum } from './statistics.ts';

/** What keeps running, and so matters even when it does not pile up. */
const RUNNING: ResourceKind[] = ['loop', 'interval', 'timeout', 'sound'];

/** One more in every third round still piles up; an object that comes and goes does not reach it. */
const MIN_COUNT_GROWTH = 0.3;

type Series = Pick<ResourceSeries, 'initial' | 'counts' | 'bytes' | 'recent'>;

/** Sums the chosen holdings in each count. The first count comes before the first round. */
export function seriesOf(countsByRound: Holding[][], chosen: (holding: Holding) => boolean): Series {
  const sums = (field: 'count' | 'bytes' | 'recent') =>
    countsByRound.map((holdings) => sum(holdings.filter(chosen).map((holding) => holding[field])));
  const [initial = 0, ...counts] = sums('count');
  return { initial, counts, bytes: sums('bytes').slice(1), recent: sums('recent').slice(1) };
}

/** In a short series, a single step has a slope too. */
const risesAgain = (series: number[]): boolean => stepsOf(series).filter((step) => step > 0).length > 1;

export const keepsGrowing = ({ counts, bytes }: Series): boolean =>
  (risesAgain(counts) && steadyGrowth(counts) >= MIN_COUNT_GROWTH) || (risesAgain(bytes) && steadyGrowth(bytes) > 0);

/** It outlived each of the last two mounts, or every other one: a game that is lost in the others stops by itself. */
export function outlivesMounts({ recent }: Series): boolean {
  const [a, b, c, d] = recent.toReversed();
  return !!((a && b) || (a && c) || (b && d));
}

/** A round started it, and it was running after each of the last two, or keeps outliving its mount. */
export function lingers(kind: ResourceKind, series: Series): boolean {
  const { initial, counts, recent } = series;
  const runsOn = counts.slice(-2).map((count) => count > initial);
  if (!RUNNING.includes(kind) || !recent.some(Boolean)) return false;
  return runsOn.every(Boolean) || (runsOn.some(Boolean) && kind !== 'timeout' && outlivesMounts(series));
}

/** The kinds and labels in the last two counts, each with its series. */
export function seriesByLabel(countsByRound: Holding[][]): (Pick<ResourceSeries, 'kind' | 'label'> & Series)[] {
  const labels = new Map(
    countsByRound
      .slice(-2)
      .flat()
      .map(({ kind, label }) => [`${kind} ${label}`, { kind, label }]),
  );
  return [...labels.values()].map(({ kind, label }) => ({
    kind,
    label,
    ...seriesOf(countsByRound, (holding) => holding.kind === kind && holding.label === label),
  }));
}

/** How many more a minute are worth a report in long play, where a few of anything may be part of the game. */
const NOTABLE_PER_MINUTE: Partial<Record<ResourceKind, number>> = {
  'gpu-object': 120,
  node: 300,
  'detached-node': 300,
  listener: 10,
  observer: 10,
  'blob-url': 60,
  timeout: Infinity,
  buffer: Infinity,
};
const NOTABLE_OTHERS_PER_MINUTE = 4;

export const isNotableInPlay = (
  { kind, counts, bytes }: Pick<ResourceSeries, 'kind' | 'counts' | 'bytes'>,
  roundMs: number,
  minBytesPerRound: number,
): boolean =>
  steadyGrowth(bytes) >= minBytesPerRound ||
  (steadyGrowth(counts) * 60_000) / roundMs >= (NOTABLE_PER_MINUTE[kind] ?? NOTABLE_OTHERS_PER_MINUTE);
