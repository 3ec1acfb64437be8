import { lingers, pilesUp } from '../analysis/accounts.ts';
import { heapGrowth, heapTotals } from '../analysis/growth.ts';
import { formatBytes } from '../model/format.ts';
import { LEAK_BYTES_PER_CYCLE } from '../model/recordings/mounts.ts';
import { type Account, HELD_BY, type Holder, type Upkeep } from '../model/recordings/upkeep.ts';
import type { Fault } from '../model/result.ts';
import { defineAudit, verdictOf } from './audit.ts';
import {
  accountFault,
  blamedEngine,
  blamedHolder,
  confirmedGrowth,
  groupAccounts,
  heapChart,
  holderFault,
  ledgerTable,
  mainHolders,
  type Pace,
} from './lifecycle/piling.ts';
import { RESOURCES } from './lifecycle/resources.ts';
import { shortfall, unmountable, wayText } from './lifecycle/unmountable.ts';

const PACE: Pace = { unit: 'cycle', roundsPerUnit: 1 };

/** A timeout or a `once` listener lets go of what it holds when it fires. The ledger has neither among what lasts. */
function isPassing(holder: Holder | undefined, { accounts }: Upkeep): boolean {
  const lasting = (...kinds: Account['kind'][]) => accounts.some((one) => kinds.includes(one.kind) && pilesUp(one));
  if (holder?.path[0] === HELD_BY.timer) return !lasting('loop', 'interval');
  return holder?.path[0] === HELD_BY.listener && !lasting('listener', 'socket', 'worker', 'node');
}

/** A library's own leak is not the game's fault, unless something still runs. */
function levelOf(account: Account, upkeep: Upkeep): Fault['level'] {
  if (account.kind === 'timeout' || isPassing(blamedHolder(account, upkeep.holders), upkeep)) return 'warn';
  return RESOURCES[account.kind].nature !== 'running' && blamedEngine(account, upkeep.holders) ? 'warn' : 'fail';
}

/** One that the next mount stops or takes over. One that runs on from the first mount may be meant for the whole page. */
function lingerFault({ kind, label, source, counts, recent }: Account): Fault {
  const isEveryMounts = recent.slice(-2).every(Boolean);
  return {
    kind: `${kind}-survives`,
    level: isEveryMounts && kind !== 'timeout' ? 'fail' : 'warn',
    message: `The game's ${label} is still running a second after unmount.`,
    measured: `${counts.at(-1)} alive, started by mount ${recent.findLastIndex(Boolean) + 1}`,
    expected: 'none',
    entity: label,
    source,
    fix: RESOURCES[kind].fix,
  };
}

function findFaults(upkeep: Upkeep, minBytes: number): Fault[] {
  const isSame = (a: Account, b: Account) => a.source?.file === b.source?.file && a.source?.line === b.source?.line;
  const loops = upkeep.accounts.filter(({ kind }) => kind === 'loop');
  // A loop on setTimeout looks like a single timeout until it has fired once more.
  const accounts = upkeep.accounts.filter((one) => one.kind !== 'timeout' || !loops.some((loop) => isSame(loop, one)));
  const piling = accounts.filter((one) => pilesUp(one) && (one.kind !== 'timeout' || one.source?.owner === 'game'));
  const lingering = accounts.filter((one) => !pilesUp(one) && lingers(one.kind, one) && one.source?.owner === 'game');
  const holders = confirmedGrowth(upkeep) >= minBytes ? mainHolders(upkeep) : [];
  return [
    ...groupAccounts(piling).map((group) => ({
      ...accountFault(group, upkeep, PACE),
      level: levelOf(group[0], upkeep),
    })),
    ...lingering.map(lingerFault),
    ...holders.map(
      (holder): Fault => ({
        ...holderFault(holder, upkeep, PACE),
        level: holder.engine || isPassing(holder, upkeep) ? 'warn' : 'fail',
      }),
    ),
  ].sort((a, b) => Number(b.level === 'fail') - Number(a.level === 'fail'));
}

export const leaks = defineAudit({
  id: 'leaks',
  question: 'After unmount: is everything stopped and freed?',
  needs: ['entrance', 'mounts'],
  thresholds: {
    bytesPerCycle: {
      value: LEAK_BYTES_PER_CYCLE,
      about: 'Steady heap growth in one mount cycle that counts as a leak',
    },
  },
  judge({ entrance, mounts: { cycles } }, { bytesPerCycle }, settings) {
    if (!cycles || !entrance.passage) return unmountable(entrance);
    const { upkeep } = cycles;
    const { heap, holders, accounts, snapshotFile } = upkeep;
    const heapBytes = heapTotals(heap);
    const faults = findFaults(upkeep, bytesPerCycle);
    const evidence = {
      metrics: {
        cycles: heapBytes.length,
        mount: wayText(entrance.passage.mount),
        unmount: wayText(entrance.passage.unmount),
        heapBytes,
        bytesPerCycle: Math.round(holders ? confirmedGrowth(upkeep) : heapGrowth(heap)),
        snapshotFile,
      },
      exhibits: [heapChart(upkeep, 'Heap after each cycle', 'Cycle', 1), ...ledgerTable(accounts, PACE)],
    };
    const [worst] = faults;
    if (worst) return { verdict: verdictOf(faults), summary: worst.message, faults, ...evidence };

    const growth = heapGrowth(heap);
    const unexplained = `The heap grew by ${formatBytes(growth)} a cycle, and time ran out before the cause was found. Raise --timeout.`;
    const doubt = shortfall(cycles, settings) ?? (!holders && growth >= bytesPerCycle ? unexplained : undefined);
    const summary = `Nothing was left running or piled up in ${heapBytes.length} cycles.`;
    return { verdict: doubt ? 'inconclusive' : 'pass', summary: doubt ?? summary, ...evidence };
  },
});
