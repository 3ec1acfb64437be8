import { lingers, outlivesMounts, pilesUp } from '../../analysis/accounts.ts';
import { heldBytes } from '../../analysis/growth.ts';
import { type Account, HELD_BY, type MemorySeries, type Retainer } from '../../model/recordings/memory-series.ts';
import type { Fault } from '../../model/result.ts';
import { failuresFirst, located } from '../audit.ts';
import { accountAdvice, causeSites } from './advice.ts';
import {
  blamedEngine,
  blamedHolder,
  confirmedGrowth,
  engineOf,
  groupAccounts,
  holderOf,
  lastingHolders,
  leakBehind,
  mainHolders,
} from './blame.ts';
import { CYCLE } from './cadence.ts';
import { byCause, subscriptionFault } from './causes.ts';
import { accountFault, holderFault } from './growth-faults.ts';
import { RESOURCES } from './resources.ts';

/** With no leaked listener or timer to its name, it is a `once` listener or a timeout, which lets go when it fires. */
function isPassing(holder: Retainer | undefined, piling: Account[]): boolean {
  const isCallback = holder?.path[0] === HELD_BY.timer || holder?.path[0] === HELD_BY.listener;
  return isCallback && (leakBehind(holder, piling)?.kind ?? 'timeout') === 'timeout';
}

/** A library's own leak is not the game's fault, unless something still runs. */
function levelOf(account: Account, piling: Account[], holders: Retainer[]): Fault['level'] {
  if (account.kind === 'timeout' || isPassing(blamedHolder(account, holders), piling)) return 'warn';
  return RESOURCES[account.kind].nature !== 'running' && blamedEngine(account, holders) ? 'warn' : 'fail';
}

/** One that the next mount stops or takes over. One that runs on from the first mount may be meant for the whole page. */
function lingerFault(account: Account): Fault {
  const { kind, label, source, counts, recent } = account;
  return {
    kind: `${kind}-survives`,
    level: (outlivesMounts(account) || account.isPerMount) && kind !== 'timeout' ? 'fail' : 'warn',
    message: `The game's ${label} is still running a second after unmount.`,
    measured: `${Math.max(...counts.slice(-2))} alive, started by mount ${recent.findLastIndex(Boolean) + 1}`,
    expected: 'none',
    entity: label,
    source,
    related: located(causeSites(account)),
    fix: accountAdvice(account),
  };
}

function heapFaults(upkeep: MemorySeries, piling: Account[], minBytes: number, engineBytes: number): Fault[] {
  if (confirmedGrowth(upkeep) < minBytes) return [];
  const unexplained = lastingHolders(upkeep).filter((holder) => !leakBehind(holder, piling));
  const engines = unexplained.filter(({ source }) => engineOf(source));
  const games = unexplained.filter((holder) => !engines.includes(holder));
  const isSlight = heldBytes(unexplained) < engineBytes;
  const reported = [
    ...(heldBytes(games) >= minBytes ? games : []),
    ...(heldBytes(engines) >= engineBytes ? engines : []),
  ];
  return mainHolders(unexplained.filter((holder) => reported.includes(holder))).map((holder) => ({
    ...holderFault(holder, upkeep, CYCLE),
    level: engines.includes(holder) || isPassing(holder, piling) || (holder.bundledWith && isSlight) ? 'warn' : 'fail',
  }));
}

/** Causes are faults. What a leaked listener or loop merely holds is told with that cause. */
export function leakFaults(
  upkeep: MemorySeries,
  minBytes: number,
  engineBytes: number,
  isOwn: (account: Account) => boolean,
): Fault[] {
  const { accounts, holders = [] } = upkeep;
  const loopSites = accounts.filter(({ kind }) => kind === 'loop').map(({ source }) => source);
  // A loop on setTimeout looks like a single timeout until it has fired once more. Libraries clear their own in time.
  const isIdleTimeout = ({ kind, source }: Account) =>
    kind === 'timeout' &&
    (source?.owner !== 'game' || loopSites.some((site) => site?.file === source.file && site.line === source.line));
  const judged = accounts.filter((account) => !isIdleTimeout(account));
  const piling = judged.filter(pilesUp);
  const isEffect = (account: Account) => {
    const holder = RESOURCES[account.kind].limit ? undefined : holderOf(account, holders);
    return holder && leakBehind(holder, piling);
  };
  const leaks = groupAccounts(piling.filter((account) => isOwn(account) && !isEffect(account))).map((group) => ({
    account: group[0],
    fault: {
      ...accountFault(group, { ...upkeep, accounts: piling }, CYCLE),
      level: levelOf(group[0], piling, holders),
    },
  }));
  const heap = heapFaults(upkeep, piling, minBytes, engineBytes);
  const subscriptions = holders.flatMap((holder) => {
    const held = leaks.filter(({ account }) => holder.isSubscription && holderOf(account, holders) === holder);
    const own = heap.filter(({ retainers }) => retainers === holder.path);
    return held.length > 0 ? subscriptionFault(holder, held, own) : [];
  });
  const isOpen = (fault: Fault) => !subscriptions.some(({ parts }) => parts?.includes(fault));
  return failuresFirst([
    ...byCause(
      leaks.filter(({ fault }) => isOpen(fault)),
      { ...upkeep, accounts: piling },
    ),
    ...subscriptions,
    ...judged.filter((one) => !pilesUp(one) && lingers(one.kind, one) && one.source?.owner === 'game').map(lingerFault),
    ...heap.filter(isOpen),
  ]);
}
