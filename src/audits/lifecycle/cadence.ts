import { roundOver, steadyGrowth } from '../../analysis/growth.ts';
import { formatAmount, formatBytes } from '../../model/format.ts';
import type { ResourceSeries } from '../../model/recordings/memory-series.ts';
import { MEMORY_LIMIT, RESOURCES } from './resources.ts';

/** The unit in which growth is told: a cycle, or a minute of play. */
export interface Cadence {
  unit: 'cycle' | 'minute';
  roundsPerUnit: number;
}

export const CYCLE: Cadence = { unit: 'cycle', roundsPerUnit: 1 };

/** Nobody mounts a game more often than this, or plays for more minutes. */
const HORIZON_UNITS = 10_000;

export const when = (round: number, { unit, roundsPerUnit }: Cadence): string =>
  `${unit} ${formatAmount(Math.ceil(round / roundsPerUnit), 'count')}`;

export function memoryOutlook(bytes: number[], rate: number, cadence: Cadence): string | undefined {
  const round = rate > 0 ? roundOver(bytes, rate, MEMORY_LIMIT.bytes) : Infinity;
  return round / cadence.roundsPerUnit <= HORIZON_UNITS
    ? `in ${when(round, cadence)} ${MEMORY_LIMIT.outcome}`
    : undefined;
}

/** When it will break, where there is a limit. */
export function outlook({ kind, counts, bytes }: ResourceSeries, cadence: Cadence): string | undefined {
  const { limit } = RESOURCES[kind];
  const rate = steadyGrowth(counts);
  if (limit && rate > 0) return `in ${when(roundOver(counts, rate, limit.count), cadence)} ${limit.outcome}`;
  return memoryOutlook(bytes, steadyGrowth(bytes), cadence);
}

export function growthText({ counts, bytes }: ResourceSeries, { unit, roundsPerUnit }: Cadence): string {
  const [count, size] = [counts, bytes].map((series) => steadyGrowth(series) * roundsPerUnit);
  const parts = [count && `${formatAmount(count, 'count')} more`, size && formatBytes(size)].filter(Boolean);
  return parts.length > 0 ? `${parts.join(', ')} a ${unit}` : 'none';
}
