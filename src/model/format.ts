import type { Chart } from './exhibit.ts';

const numberFormat = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });

export function formatAmount(value: number, unit: Chart['yUnit']): string {
  if (unit !== 'bytes') return `${numberFormat.format(value)}${unit === 'count' ? '' : ` ${unit}`}`;
  if (Math.abs(value) >= 1e6) return `${Number((value / 1e6).toFixed(2))} MB`;
  return Math.abs(value) >= 1e3 ? `${numberFormat.format(value / 1e3)} kB` : `${Math.round(value)} B`;
}

export const formatBytes = (bytes: number): string => formatAmount(bytes, 'bytes');
