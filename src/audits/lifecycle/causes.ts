import { groupBy } from '../../analysis/group-by.ts';
import { heldBytes } from '../../analysis/growth.ts';
import { sum } from '../../analysis/statistics.ts';
import { formatBytes } from '../../model/format.ts';
import type { Caller, MemorySeries, ResourceSeries, Retainer } from '../../model/recordings/memory-series.ts';
import type { Fault } from '../../model/result.ts';
import { located } from '../audit.ts';
import { retainerAdvice } from './advice.ts';
import { engineOf, leakBehind } from './blame.ts';
import { CYCLE, growthText, outlook } from './cadence.ts';

/** A fault, and the resource series that it describes. */
export interface Leak {
  resource: ResourceSeries;
  fault: Fault;
}

type Leaks = [Leak, ...Leak[]];

const EFFECT_HOOK = /^(use(Layout)?Effect|onMount|\$effect)$/;
const MAX_NAMED = 3;

const functionKey = ({ source, within }: Caller): string => `${source.file} ${JSON.stringify(within?.start)}`;

/** The same for leaks that one change mends. A leak with no clean-up needs one of its own, so it has no such key. */
function causeKey({ fault, resource: { source, maker, cleanUp, callers = [] } }: Leak): string | undefined {
  const outermost = callers.at(-1);
  if (maker) return `${fault.level} ${source?.file}:${source?.line} ${engineOf(maker)}`;
  const isUnused = cleanUp?.flaw === 'not-called' || cleanUp?.flaw === 'not-aborted';
  return isUnused && outermost ? `${fault.level} ${functionKey(outermost)}` : undefined;
}

/** The innermost function that starts them all. The files that make them have their clean-ups, so it is outside those if it can be. */
function sharedCaller(leaks: Leaks): Caller | undefined {
  const stacks = leaks.map(({ resource }) => resource.callers ?? []);
  const shared = (stacks[0] ?? []).filter((caller) =>
    stacks.every((stack) => stack.some((other) => functionKey(other) === functionKey(caller))),
  );
  const isOutside = ({ source }: Caller) => leaks.every(({ resource }) => resource.source?.file !== source.file);
  return shared.find(isOutside) ?? shared[0];
}

function callerText({ within }: Caller): string {
  if (within?.name) return `${within.name}()`;
  return within?.passedTo ? `the ${within.passedTo} callback` : 'the code that mounts the game';
}

const magnitudeOf = (leaks: Leak[]): number => sum(leaks.map(({ fault }) => fault.magnitude ?? 0));

function listOf(leaks: Leak[]): string {
  const listeners = leaks.filter(({ resource }) => resource.kind === 'listener');
  const others = leaks.filter((leak) => listeners.length < 2 || !listeners.includes(leak));
  const names = [...new Set(others.map(({ resource }) => `another ${resource.label}`))];
  if (listeners.length > 1) names.push(`${Math.ceil(magnitudeOf(listeners))} more listeners`);
  const shown = names.length > MAX_NAMED ? [...names.slice(0, MAX_NAMED), 'more'] : names;
  return new Intl.ListFormat('en-GB').format(shown);
}

function explain(leaks: Leaks): Pick<Fault, 'message' | 'entity' | 'source' | 'fix'> {
  const [{ resource, fault }] = leaks;
  const caller = resource.maker ? undefined : sharedCaller(leaks);
  if (!caller) {
    const entity = `what this line makes in ${engineOf(resource.maker)}`;
    return {
      message: `Each mount leaves ${listOf(leaks)}, all from one line.`,
      entity,
      source: fault.source,
      fix: fault.fix,
    };
  }
  const name = callerText(caller);
  const where = EFFECT_HOOK.test(caller.within?.passedTo ?? '')
    ? `from a function that ${name} returns`
    : 'when the game is unmounted';
  return {
    message: `What ${name} starts is never stopped: each mount leaves ${listOf(leaks)}.`,
    entity: `what ${name} starts`,
    source: caller.source,
    fix: `The clean-up for each of these is written, and unmounting does not reach it. Call it ${where}, on every path.`,
  };
}

const figuresOf = (leaks: Leak[]): string[] =>
  leaks.flatMap(({ resource }) =>
    [`${resource.label}: ${growthText(resource, CYCLE)}`, outlook(resource, CYCLE) ?? []].flat(),
  );

const madeAt = (leaks: Leak[]): Fault['related'] =>
  located(
    leaks.map(({ resource: { label, maker, source } }) => ({ label: `Leaves: ${label}`, source: maker ?? source })),
  );

/** A callback that an emitter keeps, with the resources that it holds and any fault of the heap's growth there. */
export function subscriptionFault(retainer: Retainer, held: Leak[], heap: Fault[]): Fault {
  const parts = [...held.map(({ fault }) => fault), ...heap];
  return {
    kind: 'heap-growth',
    level: parts.some(({ level }) => level === 'fail') ? 'fail' : 'warn',
    message: `Each mount leaves a callback in ${retainer.name}, which keeps ${listOf(held)}.`,
    measured: [...figuresOf(held), `${formatBytes(retainer.bytesPerRound)} of heap a cycle`].join('; '),
    expected: 'no growth',
    entity: `callback in ${retainer.name}`,
    source: retainer.source,
    certainty: 'likely',
    related: madeAt(held),
    retainers: retainer.path,
    fix: retainerAdvice(retainer, CYCLE),
    parts,
  };
}

function causeFault(leaks: Leaks, { accounts: resources, holders: retainers = [] }: MemorySeries): Fault {
  const parts = leaks.map(({ fault }) => fault);
  const [{ fault: first }] = leaks;
  const held = retainers.filter((retainer) =>
    leaks.some(({ resource }) => resource === leakBehind(retainer, resources)),
  );
  const figures = figuresOf(leaks);
  if (held.length > 0) figures.push(`they hold ${formatBytes(heldBytes(held))} more a cycle`);
  return {
    kind: first.kind,
    level: first.level,
    ...explain(leaks),
    measured: figures.join('; '),
    expected: first.expected,
    magnitude: magnitudeOf(leaks),
    related: madeAt(leaks),
    retainers: held[0]?.path ?? parts.find((part) => part.retainers)?.retainers,
    parts,
  };
}

/** One fault for the leaks that one change mends, in the place of the first. */
export const byCause = (leaks: Leak[], memory: MemorySeries): Fault[] =>
  [...groupBy(leaks, (leak) => causeKey(leak) ?? leak).values()].map((group) =>
    group.length > 1 ? causeFault(group, memory) : group[0].fault,
  );
