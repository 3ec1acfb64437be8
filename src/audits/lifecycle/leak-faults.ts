import { heldBytes } from '../../analysis/growth.ts';
import { keepsGrowing, lingers, outlivesMounts } from '../../analysis/resource-series.ts';
import {
  HELD_BY,
  type MemorySeries,
  type ResourceSeries,
  type Retainer,
} from '../../model/recordings/memory-series.ts';
import type { Fault } from '../../model/result.ts';
import { failuresFirst, located } from '../audit.ts';
import { causeSites, resourceAdvice } from './advice.ts';
import {
  blamedEngine,
  blamedRetainer,
  confirmedGrowth,
  engineOf,
  groupResources,
  lastingRetainers,
  leakBehind,
  mainRetainers,
  retainerOf,
} from './blame.ts';
import { CYCLE } from './cadence.ts';
import { byCause, subscriptionFault } from './causes.ts';
import { resourceFault, retainerFault } from './growth-faults.ts';
import { RESOURCES } from './resources.ts';

/** With no leaked listener or timer to its name, it is a `once` listener or a timeout, which lets go when it fires. */
function isPassing(retainer: Retainer | undefined, piling: ResourceSeries[]): boolean {
  const isCallback = retainer?.path[0] === HELD_BY.timer || retainer?.path[0] === HELD_BY.listener;
  return isCallback && (leakBehind(retainer, piling)?.kind ?? 'timeout') === 'timeout';
}

/** A library's own leak is not the game's fault, unless something still runs. */
function levelOf(resource: ResourceSeries, piling: ResourceSeries[], retainers: Retainer[]): Fault['level'] {
  if (resource.kind === 'timeout' || isPassing(blamedRetainer(resource, retainers), piling)) return 'warn';
  return RESOURCES[resource.kind].nature !== 'running' && blamedEngine(resource, retainers) ? 'warn' : 'fail';
}

/** One that the next mount stops or takes over. One that runs on from the first mount may be meant for the whole page. */
function lingerFault(resource: ResourceSeries): Fault {
  const { kind, label, source, counts, recent } = resource;
  return {
    kind: `${kind}-survives`,
    level: (outlivesMounts(resource) || resource.isPerMount) && kind !== 'timeout' ? 'fail' : 'warn',
    message: `The game's ${label} is still running a second after unmount.`,
    measured: `${Math.max(...counts.slice(-2))} alive, started by mount ${recent.findLastIndex(Boolean) + 1}`,
    expected: 'none',
    entity: label,
    source,
    related: located(causeSites(resource)),
    fix: resourceAdvice(resource),
  };
}

function heapFaults(memory: MemorySeries, piling: ResourceSeries[], minBytes: number, engineBytes: number): Fault[] {
  if (confirmedGrowth(memory) < minBytes) return [];
  const unexplained = lastingRetainers(memory).filter((retainer) => !leakBehind(retainer, piling));
  const engines = unexplained.filter(({ source }) => engineOf(source));
  const games = unexplained.filter((retainer) => !engines.includes(retainer));
  const isSlight = heldBytes(unexplained) < engineBytes;
  const reported = [
    ...(heldBytes(games) >= minBytes ? games : []),
    ...(heldBytes(engines) >= engineBytes ? engines : []),
  ];
  return mainRetainers(unexplained.filter((retainer) => reported.includes(retainer))).map((retainer) => ({
    ...retainerFault(retainer, memory, CYCLE),
    level:
      engines.includes(retainer) || isPassing(retainer, piling) || (retainer.bundledWith && isSlight) ? 'warn' : 'fail',
  }));
}

/** Causes are faults. What a leaked listener or loop merely holds is told with that cause. */
export function leakFaults(
  memory: MemorySeries,
  minBytes: number,
  engineBytes: number,
  isOwn: (resource: ResourceSeries) => boolean,
): Fault[] {
  const { accounts: resources, holders: retainers = [] } = memory;
  const loopSites = resources.filter(({ kind }) => kind === 'loop').map(({ source }) => source);
  // A loop on setTimeout looks like a single timeout until it has fired once more. Libraries clear their own in time.
  const isIdleTimeout = ({ kind, source }: ResourceSeries) =>
    kind === 'timeout' &&
    (source?.owner !== 'game' || loopSites.some((site) => site?.file === source.file && site.line === source.line));
  const judged = resources.filter((resource) => !isIdleTimeout(resource));
  const piling = judged.filter(keepsGrowing);
  const isEffect = (resource: ResourceSeries) => {
    const retainer = RESOURCES[resource.kind].limit ? undefined : retainerOf(resource, retainers);
    return retainer && leakBehind(retainer, piling);
  };
  const leaks = groupResources(piling.filter((resource) => isOwn(resource) && !isEffect(resource))).map((group) => ({
    resource: group[0],
    fault: {
      ...resourceFault(group, { ...memory, accounts: piling }, CYCLE),
      level: levelOf(group[0], piling, retainers),
    },
  }));
  const heap = heapFaults(memory, piling, minBytes, engineBytes);
  const subscriptions = retainers.flatMap((retainer) => {
    const held = leaks.filter(
      ({ resource }) => retainer.isSubscription && retainerOf(resource, retainers) === retainer,
    );
    const own = heap.filter((fault) => fault.retainers === retainer.path);
    return held.length > 0 ? subscriptionFault(retainer, held, own) : [];
  });
  const isOpen = (fault: Fault) => !subscriptions.some(({ parts }) => parts?.includes(fault));
  return failuresFirst([
    ...byCause(
      leaks.filter(({ fault }) => isOpen(fault)),
      { ...memory, accounts: piling },
    ),
    ...subscriptions,
    ...judged
      .filter((one) => !keepsGrowing(one) && lingers(one.kind, one) && one.source?.owner === 'game')
      .map(lingerFault),
    ...heap.filter(isOpen),
  ]);
}
