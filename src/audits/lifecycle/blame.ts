import { groupBy } from '../../analysis/group-by.ts';
import { heapGrowth, heldBytes, steadyGrowth } from '../../analysis/growth.ts';
import { type Account, HELD_BY, type MemorySeries, type Retainer } from '../../model/recordings/memory-series.ts';
import type { SourceSite } from '../../model/source.ts';
import { RESOURCES } from './resources.ts';

export type Group = [Account, ...Account[]];

/** Where a snapshot's class is not the ledger's label. */
const CLASSES: Partial<Record<Account['kind'], RegExp>> = {
  'webgl-context': /WebGL2?RenderingContext$/,
  'wasm-memory': /^(WebAssembly\.)?Memory$/,
  buffer: /^(ArrayBuffer|\w+\d+\w*Array)$/,
};
const ROOTS: Partial<Record<Account['kind'], string>> = {
  listener: HELD_BY.listener,
  loop: HELD_BY.timer,
  interval: HELD_BY.timer,
  timeout: HELD_BY.timer,
};
const MAX_HOLDERS = 4;
const MAX_OVER_CURVE = 10;

export const engineOf = (source?: SourceSite): string | undefined =>
  source?.owner === 'engine' ? (source.engine ?? 'a library') : undefined;

/** The holder that has such objects as an account counts. */
export function holderOf({ kind, label }: Account, holders: Retainer[]): Retainer | undefined {
  const isSuch = (name: string) => CLASSES[kind]?.test(name) ?? name.toLowerCase().endsWith(label.toLowerCase());
  if (RESOURCES[kind].nature !== 'held') return undefined;
  // A leaked callback holds a little of everything, so a variable is the likelier holder.
  const rank = ({ className, path }: Retainer) =>
    Object.values(ROOTS).includes(path[0] ?? '') ? 2 : isSuch(className) ? 0 : 1;
  return holders.filter(({ contents }) => contents.some(isSuch)).sort((a, b) => rank(a) - rank(b))[0];
}

/** What is merely held is its holder's fault: most likely the largest's, when none has such objects. */
export const blamedHolder = (account: Account, holders: Retainer[]): Retainer | undefined =>
  RESOURCES[account.kind].nature === 'held' ? (holderOf(account, holders) ?? holders[0]) : undefined;

/** The library that is to blame for an account, when the game is not. */
export function blamedEngine(account: Account, holders: Retainer[]): string | undefined {
  const holder = blamedHolder(account, holders);
  return holder?.source ? engineOf(holder.source) : engineOf(account.source);
}

/** The leaked listener or timer whose callback a holder is: of those from the callback's file, the nearest. */
export function leakBehind({ path, source }: Retainer, accounts: Account[]): Account | undefined {
  const gap = (account: Account) => {
    const site = account.maker ?? account.source;
    return site && site.file === source?.file ? Math.abs(site.line - source.line) : Number.MAX_SAFE_INTEGER;
  };
  return accounts.filter(({ kind }) => ROOTS[kind] && ROOTS[kind] === path[0]).sort((a, b) => gap(a) - gap(b))[0];
}

/** A line that leaks a loop, a timer or a listener is a group of its own. What is merely held is grouped by kind. */
export function groupAccounts(accounts: Account[]): Group[] {
  const weight = ({ bytes, counts }: Account) => steadyGrowth(bytes) + steadyGrowth(counts);
  const keyOf = ({ kind, source }: Account): string => {
    const line = engineOf(source) ?? `${source?.file}:${source?.line}`;
    return RESOURCES[kind].nature === 'held' || kind === 'node' ? kind : `${kind} ${line}`;
  };
  const heaviestFirst = accounts.toSorted((a, b) => weight(b) - weight(a));
  const rank = ([{ kind }]: Group) => Object.keys(RESOURCES).indexOf(kind);
  // What piles up only after the unmounts is the work of something else that was left running.
  const isLate = ([{ recent }]: Group) => Number(!recent.some(Boolean));
  return [...groupBy(heaviestFirst, keyOf).values()].sort((a, b) => rank(a) - rank(b) || isLate(a) - isLate(b));
}

/** Leaves out what grew far faster between the snapshots than the heap does in the long run, as a sawtooth's edge does. */
export const lastingHolders = ({ heap, holders = [] }: MemorySeries): Retainer[] =>
  holders.filter(({ bytesPerRound }) => bytesPerRound <= MAX_OVER_CURVE * heapGrowth(heap));

/** The heap's growth a round that the snapshots show and the curve bears out. The curve alone includes compiled code. */
export const confirmedGrowth = (upkeep: MemorySeries): number =>
  Math.min(2 * heapGrowth(upkeep.heap), heldBytes(lastingHolders(upkeep)));

/** Those that make up a fair part of the growth. */
export const mainHolders = (holders: Retainer[]): Retainer[] =>
  holders.filter(({ bytesPerRound }) => bytesPerRound * 6 >= (holders[0]?.bytesPerRound ?? 0)).slice(0, MAX_HOLDERS);
