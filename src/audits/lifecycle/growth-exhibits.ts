import { heapTotals } from '../../analysis/growth.ts';
import type { Chart, Exhibit, Table } from '../../model/exhibit.ts';
import type { Account, Upkeep } from '../../model/recordings/upkeep.ts';
import { type Cadence, growthText, outlook } from './cadence.ts';

const MAX_SERIES = 6;

const ledgerTable = (accounts: Account[], cadence: Cadence): Table => ({
  type: 'table',
  title: 'What piles up or runs on',
  columns: ['Resource', 'Made at', 'Alive', 'Growth', 'Breaks'],
  rows: accounts.map((account) => [
    account.label,
    account.source ? `${account.source.file}:${account.source.line}` : 'unknown',
    String(account.counts.at(-1)),
    growthText(account, cadence),
    outlook(account, cadence) ?? 'at no limit in sight',
  ]),
});

/** The heap and the live resources after each round, and the accounts to be shown. */
export function growthExhibits({ heap, live }: Upkeep, accounts: Account[], cadence: Cadence): Exhibit[] {
  const [during, xLabel, xStep] =
    cadence.unit === 'cycle'
      ? ['after each cycle', 'Cycle', 1]
      : ['during play', 'Seconds of play', 60 / cadence.roundsPerUnit];
  const x = heap.script.map((_, index) => (index + 1) * xStep);
  const counts =
    accounts.length > 0 ? accounts.map(({ label, counts }) => [label, counts] as const) : Object.entries(live);
  const charts: Chart[] = [
    {
      type: 'chart',
      title: `Heap ${during}`,
      xLabel,
      yLabel: 'After garbage collection',
      yUnit: 'bytes',
      series: [{ label: 'Heap', x, y: heapTotals(heap) }],
      headline: true,
    },
    {
      type: 'chart',
      title: `Live resources ${during}`,
      xLabel,
      yLabel: 'Alive',
      yUnit: 'count',
      series: counts.slice(0, MAX_SERIES).map(([label, y]) => ({ label, x, y })),
    },
  ];
  return accounts.length > 0 ? [...charts, ledgerTable(accounts, cadence)] : charts;
}
