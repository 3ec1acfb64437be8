import { heapTotals, heldBytes, steadyGrowth } from '../../analysis/growth.ts';
import { sum } from '../../analysis/statistics.ts';
import { formatBytes } from '../../model/format.ts';
import type { MemorySeries, ResourceSeries, Retainer } from '../../model/recordings/memory-series.ts';
import type { Fault } from '../../model/result.ts';
import { located } from '../audit.ts';
import { causeSites, resourceAdvice, retainerAdvice } from './advice.ts';
import { blamedEngine, engineOf, leakBehind, type ResourceGroup, retainerOf } from './blame.ts';
import { type Cadence, growthText, memoryOutlook, outlook, when } from './cadence.ts';

const MAX_LISTED = 4;

const clauses = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('; ');
const classList = ({ className, contents }: Retainer): string =>
  [...new Set([className, ...contents])].slice(0, MAX_LISTED).join(', ');

/** One fault for a group of resource series: the first is described, and the others are pointed to. */
export function resourceFault(
  group: ResourceGroup,
  { accounts: resources, holders: retainers = [] }: MemorySeries,
  cadence: Cadence,
): Omit<Fault, 'level'> {
  const [resource, ...others] = group;
  const { kind, label, source, maker, counts } = resource;
  const retainer = retainerOf(resource, retainers);
  const retained = retainers.filter((one) => group.includes(leakBehind(one, resources) as ResourceSeries));
  const engine = blamedEngine(resource, retainers);
  const what = cadence.unit === 'cycle' ? 'Each mount leaves another' : 'Play keeps adding another';
  const related = [
    { label: `Made inside ${engineOf(maker)}`, source: maker },
    { label: `Held by ${retainer?.name}`, source: retainer?.source },
    ...causeSites(resource),
    ...others.slice(0, MAX_LISTED).map((other) => ({ label: `Also: ${other.label}`, source: other.source })),
  ];
  const bytes = formatBytes(heldBytes(retained) * cadence.roundsPerUnit);
  return {
    kind: `${kind}-leak`,
    message: `${what} ${label}${engine ? `, inside ${engine}` : ''}.`,
    measured: clauses(
      growthText(resource, cadence),
      `${counts.at(-1)} alive after ${when(counts.length, cadence)}`,
      retained[0] && `they hold ${bytes} more a ${cadence.unit} (${classList(retained[0])})`,
      outlook(resource, cadence),
    ),
    expected: 'no growth',
    magnitude: sum(group.map((one) => steadyGrowth(one.counts))) * cadence.roundsPerUnit,
    entity: label,
    source,
    related: located(related),
    retainers: (retainer ?? retained[0])?.path,
    fix: resourceAdvice(resource, engine),
  };
}

export function retainerFault(retainer: Retainer, { heap }: MemorySeries, cadence: Cadence): Omit<Fault, 'level'> {
  const { name, source, declaration, path } = retainer;
  const engine = engineOf(source);
  const bytes = retainer.bytesPerRound * cadence.roundsPerUnit;
  const growth = `${formatBytes(bytes)} a ${cadence.unit}`;
  return {
    kind: 'heap-growth',
    message: `The heap grows by ${growth}, held by ${name}${engine ? `, inside ${engine}` : ''}.`,
    measured: clauses(
      `${growth} of ${classList(retainer)}`,
      memoryOutlook(heapTotals(heap), retainer.bytesPerRound, cadence),
    ),
    expected: 'a heap that levels off',
    magnitude: bytes,
    entity: name,
    source,
    // A snapshot gives names, by which the line is looked up. Sampling sees the line at work.
    certainty: source && path.length > 0 ? 'likely' : undefined,
    related: declaration && [{ label: 'Declared', source: declaration }],
    retainers: path.length > 0 ? path : undefined,
    fix: retainerAdvice(retainer, cadence),
  };
}
