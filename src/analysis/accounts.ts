import type { Holding, ResourceKind } from '../model/calls/ledger.ts';
import type { Account } from '../model/recordings/upkeep.ts';
import { steadyGrowth } from './growth.ts';
import { sum } from './statistics.ts';

/** What keeps running, and so matters even when it does not pile up. */
const RUNNING: ResourceKind[] = ['loop', 'interval', 'timeout', 'sound'];

/** One more in every third round still piles up; an object that comes and goes does not reach it. */
const MIN_COUNT_GROWTH = 0.3;

type Series = Pick<Account, 'initial' | 'counts' | 'bytes' | 'recent'>;

/** Sums the chosen holdings in each census. The first census comes before the first round. */
export function seriesOf(censuses: Holding[][], chosen: (holding: Holding) => boolean): Series {
  const sums = (field: 'count' | 'bytes' | 'recent') =>
    censuses.map((census) => sum(census.filter(chosen).map((holding) => holding[field])));
  const [initial = 0, ...counts] = sums('count');
  return { initial, counts, bytes: sums('bytes').slice(1), recent: sums('recent').slice(1) };
}

export const pilesUp = ({ counts, bytes }: Series): boolean =>
  steadyGrowth(counts) >= MIN_COUNT_GROWTH || steadyGrowth(bytes) > 0;

/** A round started it, and it was running after each of the last two. */
export const lingers = (kind: ResourceKind, { initial, counts, recent }: Series): boolean =>
  RUNNING.includes(kind) && recent.some(Boolean) && Math.min(...counts.slice(-2)) > initial;

/** The kinds and labels in the last census, each with its series. */
export function accountsByLabel(censuses: Holding[][]): (Pick<Account, 'kind' | 'label'> & Series)[] {
  const labels = new Map(censuses.at(-1)?.map(({ kind, label }) => [`${kind} ${label}`, { kind, label }]));
  return [...labels.values()].map(({ kind, label }) => ({
    kind,
    label,
    ...seriesOf(censuses, (holding) => holding.kind === kind && holding.label === label),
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
  { kind, counts, bytes }: Pick<Account, 'kind' | 'counts' | 'bytes'>,
  roundMs: number,
  minBytesPerRound: number,
): boolean =>
  steadyGrowth(bytes) >= minBytesPerRound ||
  (steadyGrowth(counts) * 60_000) / roundMs >= (NOTABLE_PER_MINUTE[kind] ?? NOTABLE_OTHERS_PER_MINUTE);
