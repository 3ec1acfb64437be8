import { spanOf } from '../../analysis/path.ts';
import type { Chart, Replay } from '../../model/exhibit.ts';
import type { Rates } from '../../model/recordings/format-1.ts';
import type { Row as SpeedRow } from '../refresh-rate/exhibits.ts';
import type { Mover } from './movers.ts';

export interface Row extends SpeedRow {
  mover?: Mover;
}

export function positionChart(name: string, { segment, paces }: Mover, baselineHz: number): Chart {
  const axis = spanOf(segment.xs) >= spanOf(segment.ys) ? 'xs' : 'ys';
  const segments = [
    [baselineHz, segment] as const,
    ...[...paces].map(([rateHz, { counterpart }]) => [rateHz, counterpart] as const),
  ];
  return {
    type: 'chart',
    title: `${segment.isTurn ? 'Turn' : axis === 'xs' ? 'Place across' : 'Height'} of ${name.replace(/\.(x|y|angle|rotation)(?=\)?$)/, '')}`,
    xLabel: 'Game time (ms)',
    yLabel: segment.isTurn ? 'turn' : (axis[0] as string),
    yUnit: 'px',
    series: segments.map(([rateHz, each]) => ({ label: `${rateHz} Hz`, x: each.timesMs, y: each[axis] })),
  };
}

/** Pictures are slow to take, so only a round that looked into something has them. */
export function replay({ picturesMs, phases, rounds, filmed = [] }: Rates): Replay[] {
  const round = rounds.find(({ baseline }) => baseline.pictures.length > 0);
  if (!round) return [];
  const others = [...round.others, ...(round === rounds[0] ? [] : filmed)].sort((a, b) => a.rateHz - b.rateHz);
  // The report compares every lane with the first.
  const runs = [round.baseline, ...others];
  return [
    {
      type: 'replay',
      title: `The same play on each display: ${phases[0]?.input}`,
      timesMs: picturesMs,
      lanes: runs.map(({ rateHz, pictures }) => ({ label: `${rateHz} Hz`, images: pictures })),
    },
  ];
}
