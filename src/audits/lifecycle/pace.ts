import { roundOver, steadyGrowth } from '../../analysis/growth.ts';
import { formatAmount, formatBytes } from '../../model/format.ts';
import type { Account } from '../../model/recordings/upkeep.ts';
import { MEMORY_LIMIT, RESOURCES } from './resources.ts';

/** The unit in which growth is told: a cycle, or a minute of play. */
export interface Pace {
  unit: 'cycle' | 'minute';
  roundsPerUnit: number;
}

/** Nobody mounts a game more often than this, or plays for more minutes. */
const HORIZON_UNITS = 10_000;

export const when = (round: number, { unit, roundsPerUnit }: Pace): string =>
  `${unit} ${formatAmount(Math.ceil(round / roundsPerUnit), 'count')}`;

export function memoryOutlook(bytes: number[], rate: number, pace: Pace): string | undefined {
  const round = rate > 0 ? roundOver(bytes, rate, MEMORY_LIMIT.bytes) : Infinity;
  return round / pace.roundsPerUnit <= HORIZON_UNITS ? `in ${when(round, pace)} ${MEMORY_LIMIT.outcome}` : undefined;
}

/** When it will break, where there is a limit. */
export function outlook({ kind, counts, bytes }: Account, pace: Pace): string | undefined {
  const { limit } = RESOURCES[kind];
  const rate = steadyGrowth(counts);
  if (limit && rate > 0) return `in ${when(roundOver(counts, rate, limit.count), pace)} ${limit.outcome}`;
  return memoryOutlook(bytes, steadyGrowth(bytes), pace);
}

export function growthText({ counts, bytes }: Account, { unit, roundsPerUnit }: Pace): string {
  const [count, size] = [counts, bytes].map((series) => steadyGrowth(series) * roundsPerUnit);
  const parts = [count && `${formatAmount(count, 'count')} more`, size && formatBytes(size)].filter(Boolean);
  return parts.length > 0 ? `${parts.join(', ')} a ${unit}` : 'none';
}
