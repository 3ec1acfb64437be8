import { heapTotals, heldBytes, trendOf } from '../../analysis/growth.ts';
import type { Chart, Exhibit, Table } from '../../model/exhibit.ts';
import { formatBytes } from '../../model/format.ts';
import type { MemorySeries, ResourceSeries } from '../../model/recordings/memory-series.ts';
import type { MountSteps } from '../../model/recordings/mount-search.ts';
import { type Cycles, WATCH_MS } from '../../model/recordings/mounts.ts';
import type { Settings } from '../../model/settings.ts';
import { fileAndLine } from '../../model/source.ts';
import { formatSteps } from '../../model/step-text.ts';
import { engineOf, lastingRetainers, mainRetainers } from './blame.ts';
import { type Cadence, growthText, outlook, when } from './cadence.ts';
import { transitionText } from './unmountable.ts';

const MAX_SERIES = 6;
/** A round. Less does not show in the chart. */
const MIN_SHOWN_BYTES = 1000;

const ledgerTable = (resources: ResourceSeries[], cadence: Cadence): Table => ({
  type: 'table',
  title: 'What piles up or runs on',
  columns: ['Resource', 'Made at', 'Alive', 'Growth', 'Breaks'],
  rows: resources.map((resource) => [
    resource.label,
    resource.source ? fileAndLine(resource.source) : 'unknown',
    String(resource.counts.at(-1)),
    growthText(resource, cadence),
    outlook(resource, cadence) ?? 'at no limit in sight',
  ]),
});

/** Divides the slope of the heap's chart among what holds it. The rows add up to the last. */
function heapTable(memory: MemorySeries, cadence: Cadence): Table[] {
  const slope = trendOf(heapTotals(memory.heap));
  if (!(slope >= MIN_SHOWN_BYTES)) return [];
  const lasting = lastingRetainers(memory);
  const main = mainRetainers(lasting);
  // The snapshots cover the last rounds and the slope most of them, so the snapshots may show more.
  const share = Math.min(1, slope / heldBytes(lasting));
  const row = (what: string, where: string, bytes: number) => [what, where, formatBytes(bytes * cadence.roundsPerUnit)];
  const ended = memory.confirmedAt ? `, and what had stopped growing by ${when(memory.confirmedAt, cadence)}` : '';
  const rest = memory.holders
    ? `Compiled code and the browser's own caches${ended}`
    : 'Not looked into: it levels off, is slight, or time ran out';
  const parts: Parameters<typeof row>[] = [
    ...main.map(
      ({ path, name, source, bytesPerRound }): Parameters<typeof row> => [
        path.join(' → ') || name,
        engineOf(source) ?? (source ? fileAndLine(source) : 'unknown'),
        share * bytesPerRound,
      ],
    ),
    ['Smaller retainers', '', share * (heldBytes(lasting) - heldBytes(main))],
    [rest, '', slope - share * heldBytes(lasting)],
  ];
  const rows = [...parts.filter(([, , bytes]) => bytes >= 1).map((part) => row(...part)), row('In all', '', slope)];
  return [
    { type: 'table', title: "What the heap's growth is", columns: ['Held by', 'Where', `A ${cadence.unit}`], rows },
  ];
}

export function cycleTable({ mount, start, unmount }: MountSteps, { lostCycles }: Cycles, { playMs }: Settings): Table {
  const early = lostCycles
    ? `. The game stopped by itself in ${lostCycles} cycles; each next one was left after ${WATCH_MS / 1000} s`
    : '';
  const rows = [
    ['Mount', transitionText(mount)],
    ['Start', formatSteps(start)],
    ['Play', `${playMs / 1000} s${early}`],
    ['Unmount', transitionText(unmount)],
    ['Measure', 'A second later, after garbage collection'],
  ];
  return {
    type: 'table',
    title: 'What a cycle is',
    columns: ['Part', 'What is done'],
    rows: rows.filter(([, text]) => text),
  };
}

/** The heap and the live resources after each round, and the resource series to be shown. */
export function growthExhibits(memory: MemorySeries, resources: ResourceSeries[], cadence: Cadence): Exhibit[] {
  const { heap, live } = memory;
  const [during, xLabel, xStep] =
    cadence.unit === 'cycle'
      ? ['after each cycle', 'Cycle', 1]
      : ['during play', 'Seconds of play', 60 / cadence.roundsPerUnit];
  const x = heap.script.map((_, index) => (index + 1) * xStep);
  const counts =
    resources.length > 0 ? resources.map(({ label, counts }) => [label, counts] as const) : Object.entries(live);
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
  return [...charts, ...heapTable(memory, cadence), ...(resources.length > 0 ? [ledgerTable(resources, cadence)] : [])];
}
