import { lingers, pilesUp } from '../../analysis/accounts.ts';
import { type Account, HELD_BY, type Holder, type Upkeep } from '../../model/recordings/upkeep.ts';
import type { Fault } from '../../model/result.ts';
import { failuresFirst } from '../audit.ts';
import {
  blamedEngine,
  blamedHolder,
  confirmedGrowth,
  engineOf,
  groupAccounts,
  heldBytes,
  holderOf,
  lastingHolders,
  leakBehind,
  mainHolders,
} from './blame.ts';
import type { Cadence } from './cadence.ts';
import { accountFault, holderFault } from './growth-faults.ts';
import { RESOURCES } from './resources.ts';

export const CYCLE: Cadence = { unit: 'cycle', roundsPerUnit: 1 };

/** With no leaked listener or timer to its name, it is a `once` listener or a timeout, which lets go when it fires. */
function isPassing(holder: Holder | undefined, piling: Account[]): boolean {
  const isCallback = holder?.path[0] === HELD_BY.timer || holder?.path[0] === HELD_BY.listener;
  return isCallback && (leakBehind(holder, piling)?.kind ?? 'timeout') === 'timeout';
}

/** A library's own leak is not the game's fault, unless something still runs. */
function levelOf(account: Account, piling: Account[], holders: Holder[]): Fault['level'] {
  if (account.kind === 'timeout' || isPassing(blamedHolder(account, holders), piling)) return 'warn';
  return RESOURCES[account.kind].nature !== 'running' && blamedEngine(account, holders) ? 'warn' : 'fail';
}

/** One that the next mount stops or takes over. One that runs on from the first mount may be meant for the whole page. */
function lingerFault({ kind, label, source, counts, recent }: Account): Fault {
  return {
    kind: `${kind}-survives`,
    level: recent.slice(-2).every(Boolean) && kind !== 'timeout' ? 'fail' : 'warn',
    message: `The game's ${label} is still running a second after unmount.`,
    measured: `${counts.at(-1)} alive, started by mount ${recent.findLastIndex(Boolean) + 1}`,
    expected: 'none',
    entity: label,
    source,
    fix: RESOURCES[kind].fix,
  };
}

function heapFaults(upkeep: Upkeep, piling: Account[], minBytes: number, engineBytes: number): Fault[] {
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
  upkeep: Upkeep,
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
  return failuresFirst([
    ...groupAccounts(piling.filter((account) => isOwn(account) && !isEffect(account))).map((group) => ({
      ...accountFault(group, { ...upkeep, accounts: piling }, CYCLE),
      level: levelOf(group[0], piling, holders),
    })),
    ...judged.filter((one) => !pilesUp(one) && lingers(one.kind, one) && one.source?.owner === 'game').map(lingerFault),
    ...heapFaults(upkeep, piling, minBytes, engineBytes),
  ]);
}
