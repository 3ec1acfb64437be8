import { groupBy } from '../../analysis/group-by.ts';
import { heapGrowth, heldBytes, steadyGrowth } from '../../analysis/growth.ts';
import {
  HELD_BY,
  type MemorySeries,
  type ResourceSeries,
  type Retainer,
} from '../../model/recordings/memory-series.ts';
import type { SourceSite } from '../../model/source.ts';
import { RESOURCES } from './resources.ts';

export type ResourceGroup = [ResourceSeries, ...ResourceSeries[]];

/** Where a snapshot's class is not the resource registry's label. */
const CLASSES: Partial<Record<ResourceSeries['kind'], RegExp>> = {
  'webgl-context': /WebGL2?RenderingContext$/,
  'wasm-memory': /^(WebAssembly\.)?Memory$/,
  buffer: /^(ArrayBuffer|\w+\d+\w*Array)$/,
};
const ROOTS: Partial<Record<ResourceSeries['kind'], string>> = {
  listener: HELD_BY.listener,
  loop: HELD_BY.timer,
  interval: HELD_BY.timer,
  timeout: HELD_BY.timer,
};
const MAX_RETAINERS = 4;
const MAX_OVER_CURVE = 10;

export const engineOf = (source?: SourceSite): string | undefined =>
  source?.owner === 'engine' ? (source.engine ?? 'a library') : undefined;

/** The retainer that has such objects as a resource series counts. */
export function retainerOf({ kind, label }: ResourceSeries, retainers: Retainer[]): Retainer | undefined {
  const isSuch = (name: string) => CLASSES[kind]?.test(name) ?? name.toLowerCase().endsWith(label.toLowerCase());
  if (RESOURCES[kind].nature !== 'held') return undefined;
  // A leaked callback holds a little of everything, so a variable is the likelier retainer.
  const rank = ({ className, path }: Retainer) =>
    Object.values(ROOTS).includes(path[0] ?? '') ? 2 : isSuch(className) ? 0 : 1;
  return retainers.filter(({ contents }) => contents.some(isSuch)).sort((a, b) => rank(a) - rank(b))[0];
}

/** What is merely held is its retainer's fault: most likely the largest's, when none has such objects. */
export const blamedRetainer = (resource: ResourceSeries, retainers: Retainer[]): Retainer | undefined =>
  RESOURCES[resource.kind].nature === 'held' ? (retainerOf(resource, retainers) ?? retainers[0]) : undefined;

/** The library that is to blame for a resource series, when the game is not. */
export function blamedEngine(resource: ResourceSeries, retainers: Retainer[]): string | undefined {
  const retainer = blamedRetainer(resource, retainers);
  return retainer?.source ? engineOf(retainer.source) : engineOf(resource.source);
}

/** The leaked listener or timer whose callback a retainer is: of those from the callback's file, the nearest. */
export function leakBehind({ path, source }: Retainer, resources: ResourceSeries[]): ResourceSeries | undefined {
  const gap = (resource: ResourceSeries) => {
    const site = resource.maker ?? resource.source;
    return site && site.file === source?.file ? Math.abs(site.line - source.line) : Number.MAX_SAFE_INTEGER;
  };
  return resources.filter(({ kind }) => ROOTS[kind] && ROOTS[kind] === path[0]).sort((a, b) => gap(a) - gap(b))[0];
}

/** A line that leaks a loop, a timer or a listener is a group of its own. What is merely held is grouped by kind. */
export function groupResources(resources: ResourceSeries[]): ResourceGroup[] {
  const weight = ({ bytes, counts }: ResourceSeries) => steadyGrowth(bytes) + steadyGrowth(counts);
  const keyOf = ({ kind, source }: ResourceSeries): string => {
    const line = engineOf(source) ?? `${source?.file}:${source?.line}`;
    return RESOURCES[kind].nature === 'held' || kind === 'node' ? kind : `${kind} ${line}`;
  };
  const heaviestFirst = resources.toSorted((a, b) => weight(b) - weight(a));
  const rank = ([{ kind }]: ResourceGroup) => Object.keys(RESOURCES).indexOf(kind);
  // What piles up only after the unmounts is the work of something else that was left running.
  const isLate = ([{ recent }]: ResourceGroup) => Number(!recent.some(Boolean));
  return [...groupBy(heaviestFirst, keyOf).values()].sort((a, b) => rank(a) - rank(b) || isLate(a) - isLate(b));
}

/** Leaves out what grew far faster between the snapshots than the heap does in the long run, as a sawtooth's edge does. */
export const lastingRetainers = ({ heap, holders: retainers = [] }: MemorySeries): Retainer[] =>
  retainers.filter(({ bytesPerRound }) => bytesPerRound <= MAX_OVER_CURVE * heapGrowth(heap));

/** The heap's growth a round that the snapshots show and the curve bears out. The curve alone includes compiled code. */
export const confirmedGrowth = (memory: MemorySeries): number =>
  Math.min(2 * heapGrowth(memory.heap), heldBytes(lastingRetainers(memory)));

/** Those that make up a fair part of the growth. */
export const mainRetainers = (retainers: Retainer[]): Retainer[] =>
  retainers
    .filter(({ bytesPerRound }) => bytesPerRound * 6 >= (retainers[0]?.bytesPerRound ?? 0))
    .slice(0, MAX_RETAINERS);
