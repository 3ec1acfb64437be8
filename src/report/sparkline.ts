import type { Chart } from '../model/exhibit.ts';
import { formatAmount } from '../model/format.ts';

const BARS = '▁▂▃▄▅▆▇█';
/** The scale spans at least this share of the largest value, so that noise on a level heap looks level. */
const LEAST_SPAN = 0.25;

export function sparkline(values: number[], { yUnit }: Chart, width = 40): string {
  if (values.length === 0) return '';
  const count = Math.min(values.length, width);
  const shown = Array.from({ length: count }, (_, index) => {
    return values[Math.round((index * (values.length - 1)) / Math.max(1, count - 1))] ?? 0;
  });
  const [low, high] = [Math.min(...shown), Math.max(...shown)];
  const span = Math.max(high - low, Math.abs(high) * LEAST_SPAN) || 1;
  const bars = shown.map((value) => BARS[Math.round(((value - low) / span) * (BARS.length - 1))]).join('');
  return `${bars}  ${formatAmount(shown[0] ?? 0, yUnit)} → ${formatAmount(shown.at(-1) ?? 0, yUnit)}`;
}
