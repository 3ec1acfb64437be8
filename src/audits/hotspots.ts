import type { Table } from '../model/exhibit.ts';
import type { Hotspot } from '../model/profile.ts';
import { fileAndLine } from '../model/source.ts';

/** `amountOf` words a function's share of the whole. */
export const hotspotTable = (title: string, hotspots: Hotspot[], amountOf: (share: number) => string): Table => ({
  type: 'table',
  title,
  columns: ['Function', 'Where', 'Share', 'A frame'],
  rows: hotspots.map(({ name, share, source }) => [
    name,
    source ? `${fileAndLine(source)}${source.owner === 'engine' ? ` (${source.engine ?? 'engine'})` : ''}` : '',
    `${Math.round(share * 100)}%`,
    amountOf(share),
  ]),
});
