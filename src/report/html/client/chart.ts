import uPlot from 'uplot';
import type { Chart } from '../../../model/exhibit.ts';
import { formatAmount } from '../../../model/format.ts';

const HEIGHT_PX = 230;
const COLOURS = 6;
/** Lines that coincide, as a sound game's do, must all stay visible, and colour alone must not tell them apart. */
const DASHES = [[], [9, 5], [3, 5], [12, 4, 3, 4]];

const themed = (name: string) => () => getComputedStyle(document.body).getPropertyValue(name);

function draw(element: HTMLElement, { series, xLabel, yLabel, yUnit }: Chart): uPlot {
  const axis = {
    stroke: themed('--muted'),
    grid: { stroke: themed('--line'), width: 1 },
    ticks: { show: false },
    labelFont: '12px system-ui',
  };
  const options: uPlot.Options = {
    width: element.clientWidth,
    height: HEIGHT_PX,
    scales: {
      x: { time: false },
      // From zero, so that noise on a level heap does not look like growth.
      y: yUnit === 'px' ? {} : { range: (_plot, low, high) => [Math.min(0, low), high > 0 ? high * 1.1 : 1] },
    },
    axes: [
      { ...axis, label: xLabel, size: 28, labelSize: 18 },
      { ...axis, label: yLabel, size: 64, values: (_plot, ticks) => ticks.map((tick) => formatAmount(tick, yUnit)) },
    ],
    series: [
      { label: xLabel },
      ...series.map(({ label }, index) => ({
        label,
        stroke: themed(`--series-${index % COLOURS}`),
        dash: DASHES[index % DASHES.length]?.map((length) => length * devicePixelRatio),
        width: 2,
        spanGaps: true,
        points: { show: false },
        value: (_plot: uPlot, value: number | null) => (typeof value === 'number' ? formatAmount(value, yUnit) : ''),
      })),
    ],
  };
  return new uPlot(options, uPlot.join(series.map(({ x, y }) => [x, y])), element);
}

/** Draws once the element has a width, since it may be in a closed section. */
export function showChart(element: HTMLElement, chart: Chart): void {
  if (chart.series.length === 0) return;
  let plot: uPlot | undefined;
  new ResizeObserver(() => {
    const width = element.clientWidth;
    if (width === 0 || width === plot?.width) return;
    plot ??= draw(element, chart);
    plot.setSize({ width, height: HEIGHT_PX });
  }).observe(element);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => plot?.redraw(false, true));
}
