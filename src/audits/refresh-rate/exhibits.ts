import type { Assessed } from '../../analysis/timing/assess.ts';
import { isAxis } from '../../analysis/timing/reading.ts';
import type { Chart, Replay, Table } from '../../model/exhibit.ts';
import { ACTION, type Film, WINDOW } from '../../model/recordings/timed-play.ts';
import { times } from './wording.ts';

export interface Row {
  name: string;
  ratios: Map<number, number>;
}

export function speedTable(rows: Row[], [referenceHz, ...ratesHz]: number[]): Table {
  const cell = (ratio: number | undefined): string => (ratio === undefined ? '–' : times(ratio));
  return {
    type: 'table',
    title: 'Speed on each display',
    headline: true,
    columns: ['', ...[referenceHz, ...ratesHz].map((rateHz) => `${rateHz} Hz`)],
    rows: rows.map(({ name, ratios }) => [name, times(1), ...ratesHz.map((rateHz) => cell(ratios.get(rateHz)))]),
  };
}

/** The two parts of the pair that is most typical of a signal's worst rate. */
export function pairChart(
  name: string,
  { readings, worstHz, ratio, action, quantity }: Assessed,
  referenceHz: number,
): Chart[] {
  const unlikeness = ({ reference, other }: (typeof readings)[number]): number =>
    Math.abs(Math.log(other / reference / ratio));
  const [typical] = readings
    .filter(({ rateHz, curves, reference, other }) => rateHz === worstHz && curves && reference * other > 0)
    .sort((a, b) => unlikeness(a) - unlikeness(b));
  if (!typical?.curves) return [];
  const series = typical.curves.map((curve, part) => ({
    label: `${part === 0 ? referenceHz : worstHz} Hz`,
    x: curve.map((_, line) => line * (action ? ACTION : WINDOW).cellMs),
    y: curve.map((value) => Math.abs(value - (curve[0] as number))),
  }));
  const title = action ? `How far ${name} goes after "${action}"` : `How far ${name} goes in two neighbouring moments`;
  return [
    {
      type: 'chart',
      title,
      xLabel: 'Game time (ms)',
      yLabel: quantity,
      yUnit: isAxis(quantity) ? 'px' : 'count',
      series,
    },
  ];
}

export const replayOf = ({ input, timesMs, lanes }: Film): Replay => ({
  type: 'replay',
  title: `The same play on each display: ${input}`,
  timesMs,
  lanes: lanes.map(({ rateHz, pictures }) => ({ label: `${rateHz} Hz`, images: pictures })),
});
