import { heapGrowth, heapTotals, roundOver, steadyGrowth } from '../../analysis/growth.ts';
import { sum } from '../../analysis/statistics.ts';
import type { Chart, Table } from '../../model/exhibit.ts';
import { formatAmount, formatBytes } from '../../model/format.ts';
import type { Account, Holder, Upkeep } from '../../model/recordings/upkeep.ts';
import type { Fault } from '../../model/result.ts';
import type { SourceSite } from '../../model/source.ts';
import { MEMORY_LIMIT, RESOURCES } from './resources.ts';

/** The unit in which growth is told: a cycle, or a minute of play. */
export interface Pace {
  unit: 'cycle' | 'minute';
  roundsPerUnit: number;
}

export const engineOf = (source?: SourceSite): string | undefined =>
  source?.owner === 'engine' ? (source.engine ?? 'a library') : undefined;

const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const when = (round: number, { unit, roundsPerUnit }: Pace): string =>
  `${unit} ${formatAmount(Math.ceil(round / roundsPerUnit), 'count')}`;

function memoryOutlook(bytes: number[], rate: number, pace: Pace): string | undefined {
  return rate > 0 ? `in ${when(roundOver(bytes, rate, MEMORY_LIMIT.bytes), pace)} ${MEMORY_LIMIT.outcome}` : undefined;
}

/** When it will break, where a browser sets a limit. */
function outlook({ kind, counts, bytes }: Account, pace: Pace): string | undefined {
  const { limit } = RESOURCES[kind];
  const rate = steadyGrowth(counts);
  if (limit && rate > 0) return `in ${when(roundOver(counts, rate, limit.count), pace)} ${limit.outcome}`;
  return memoryOutlook(bytes, steadyGrowth(bytes), pace);
}

function growthText({ counts, bytes }: Account, { unit, roundsPerUnit }: Pace): string {
  const [count, size] = [counts, bytes].map((series) => steadyGrowth(series) * roundsPerUnit);
  const parts = [count && `${formatAmount(count, 'count')} more`, size && formatBytes(size)].filter(Boolean);
  return parts.length > 0 ? `${parts.join(', ')} a ${unit}` : 'none';
}

const enginesFault = (engine: string): string =>
  `This is in ${engine}, not in your code. Call its destroy() or dispose() if you do not; else update it, or keep one instance for the life of the page.`;

const CLASSES: Partial<Record<Account['kind'], RegExp>> = {
  'webgl-context': /WebGL2?RenderingContext$/,
  'wasm-memory': /^(WebAssembly\.)?Memory$/,
};

/** The holder that has such objects as an account counts. */
function holderOf({ kind, label }: Account, holders: Holder[] = []): Holder | undefined {
  const isSuch = (name: string) => CLASSES[kind]?.test(name) ?? name.toLowerCase().endsWith(label.toLowerCase());
  if (RESOURCES[kind].nature !== 'held') return undefined;
  return holders.find(({ className }) => isSuch(className)) ?? holders.find(({ contents }) => contents.some(isSuch));
}

/** What is merely held is its holder's fault: most likely the largest's, when none has such objects. */
export const blamedHolder = (account: Account, holders: Holder[] = []): Holder | undefined =>
  RESOURCES[account.kind].nature === 'held' ? (holderOf(account, holders) ?? holders[0]) : undefined;

/** The library that is to blame for an account, when the game is not. */
export function blamedEngine(account: Account, holders?: Holder[]): string | undefined {
  const holder = blamedHolder(account, holders);
  return holder?.source ? holder.engine : engineOf(account.source);
}

/** One fault for accounts of one kind: the first is described, and the others are pointed to. */
export function accountFault(
  [account, ...others]: [Account, ...Account[]],
  upkeep: Upkeep,
  pace: Pace,
): Omit<Fault, 'level'> {
  const { kind, label, source, maker, counts } = account;
  const holder = holderOf(account, upkeep.holders);
  const engine = blamedEngine(account, upkeep.holders);
  const future = outlook(account, pace);
  const what = pace.unit === 'cycle' ? 'is left behind by every mount' : 'piles up during play';
  const related = [
    { label: `Made inside ${engineOf(maker)}`, source: maker },
    { label: `Held by ${holder?.name}`, source: holder?.source },
    ...others.slice(0, 4).map((other) => ({ label: `Also: ${other.label}`, source: other.source })),
  ];
  const advice = maker
    ? `Call destroy() or dispose() on what this line makes. If you do, update ${engineOf(maker)}.`
    : RESOURCES[kind].fix;
  return {
    kind: `${kind}-leak`,
    message: `${engine ? `${capital(engine)}'s` : /^[aeiou]/i.test(label) ? 'An' : 'A'} ${label} ${what}${RESOURCES[kind].limit && future ? `: ${future}` : ''}.`,
    measured: `${growthText(account, pace)}; ${counts.at(-1)} alive after ${when(counts.length, pace)}${future && !RESOURCES[kind].limit ? `; ${future}` : ''}`,
    expected: 'no growth',
    magnitude: sum([account, ...others].map((one) => steadyGrowth(one.counts))) * pace.roundsPerUnit,
    entity: label,
    source,
    related: related.flatMap(({ label, source }) => (source ? [{ label, source }] : [])),
    retainers: holder?.path,
    fix: engine && RESOURCES[kind].nature !== 'running' ? enginesFault(engine) : advice,
  };
}

/** A line that leaks a loop, a timer or a listener gets a fault of its own. What is merely held gets one for its kind. */
export function groupAccounts(accounts: Account[]): [Account, ...Account[]][] {
  const groups = new Map<string, [Account, ...Account[]]>();
  const weight = ({ bytes, counts }: Account) => steadyGrowth(bytes) + steadyGrowth(counts);
  for (const account of accounts.toSorted((a, b) => weight(b) - weight(a))) {
    const { kind, source } = account;
    const line = source?.owner === 'engine' ? source.engine : `${source?.file}:${source?.line}`;
    const key = RESOURCES[kind].nature === 'held' || kind === 'node' ? kind : `${kind} ${line}`;
    groups.set(key, [...(groups.get(key) ?? []), account] as [Account, ...Account[]]);
  }
  const rank = ([{ kind }]: [Account, ...Account[]]) => Object.keys(RESOURCES).indexOf(kind);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}

/** The heap's growth a round that both the curve and the snapshots show. The curve alone includes compiled code. */
export const confirmedGrowth = ({ heap, holders = [] }: Upkeep): number =>
  Math.min(2 * heapGrowth(heap), sum(holders.map(({ bytesPerRound }) => bytesPerRound)));

export function holderFault(holder: Holder, { heap }: Upkeep, pace: Pace): Omit<Fault, 'level'> {
  const { className, contents, name, engine, source, declaration, path } = holder;
  const bytes = holder.bytesPerRound * pace.roundsPerUnit;
  const future = memoryOutlook(heapTotals(heap), holder.bytesPerRound, pace);
  return {
    kind: 'heap-growth',
    message: `The heap grows by ${formatBytes(bytes)} a ${pace.unit}, held by ${engine ? `${engine}'s ` : ''}${name}.`,
    measured: `${formatBytes(bytes)} a ${pace.unit} of ${[...new Set([className, ...contents])].slice(0, 4).join(', ')}; ${future}`,
    expected: 'a heap that levels off',
    magnitude: bytes,
    entity: name,
    source,
    related: declaration && [{ label: 'Declared', source: declaration }],
    retainers: path.length > 0 ? path : undefined,
    fix: engine
      ? enginesFault(engine)
      : `Take entries out when they are done with${pace.unit === 'cycle' ? ', at the latest on unmount' : ''}, or give the collection a limit.`,
  };
}

/** The holders that make up a fair part of the growth. */
export const mainHolders = ({ holders = [] }: Upkeep): Holder[] =>
  holders.filter(({ bytesPerRound }) => bytesPerRound >= (holders[0]?.bytesPerRound ?? 0) / 6).slice(0, 4);

export const heapChart = ({ heap }: Upkeep, title: string, xLabel: string, xStep: number): Chart => ({
  type: 'chart',
  title,
  xLabel,
  yLabel: 'Heap after garbage collection',
  yUnit: 'bytes',
  series: [{ label: 'Heap', x: heap.script.map((_, index) => (index + 1) * xStep), y: heapTotals(heap) }],
  headline: true,
});

export const ledgerTable = (accounts: Account[], pace: Pace): Table[] =>
  accounts.length === 0
    ? []
    : [
        {
          type: 'table',
          title: 'What is left behind',
          columns: ['Resource', 'Made at', 'Alive', 'Growth', 'Breaks'],
          rows: accounts.map((account) => [
            account.label,
            account.source ? `${account.source.file}:${account.source.line}` : 'unknown',
            String(account.counts.at(-1)),
            growthText(account, pace),
            outlook(account, pace) ?? 'at no fixed limit',
          ]),
        },
      ];
