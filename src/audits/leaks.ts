import { heapGrowth, heapTotals, uncertainGrowth } from '../analysis/growth.ts';
import { formatBytes } from '../model/format.ts';
import { ENGINE_BYTES_PER_CYCLE, LEAK_BYTES_PER_CYCLE } from '../model/recordings/mounts.ts';
import { conclude, defineAudit } from './audit.ts';
import { confirmedGrowth, engineOf } from './lifecycle/blame.ts';
import { CYCLE } from './lifecycle/cadence.ts';
import { cycleTable, growthExhibits } from './lifecycle/growth-exhibits.ts';
import { leakFaults } from './lifecycle/leak-faults.ts';
import { belongsToGame } from './lifecycle/ownership.ts';
import { shortfall, transitionText, unexplained, unmountable } from './lifecycle/unmountable.ts';

export const leaks = defineAudit({
  id: 'leaks',
  question: 'After unmount: is everything stopped and freed?',
  needs: ['entrance', 'mounts'],
  thresholds: {
    bytesPerCycle: {
      value: LEAK_BYTES_PER_CYCLE,
      about: 'Steady heap growth in one mount cycle that counts as a leak',
    },
    engineBytesPerCycle: {
      value: ENGINE_BYTES_PER_CYCLE,
      about: 'The same for growth that a library holds, which warns',
    },
  },
  judge({ entrance, mounts: { cycles } }, { bytesPerCycle, engineBytesPerCycle }, settings) {
    if (!cycles || !entrance.passage) return unmountable(entrance);
    const { upkeep: memory } = cycles;
    const { heap, holders: retainers, accounts: resources, snapshotFile } = memory;
    const growth = retainers ? confirmedGrowth(memory) : heapGrowth(heap);
    const isOwn = belongsToGame(entrance);
    const faults = leakFaults(memory, bytesPerCycle, engineBytesPerCycle, isOwn);
    const evidence = {
      metrics: {
        cycles: heap.script.length,
        mount: transitionText(entrance.passage.mount),
        unmount: transitionText(entrance.passage.unmount),
        heapBytes: heapTotals(heap),
        bytesPerCycle: Math.round(growth),
        snapshotFile,
      },
      exhibits: [...growthExhibits(memory, resources, CYCLE), cycleTable(entrance.passage, cycles, settings)],
    };

    const grown = growth >= bytesPerCycle ? `${formatBytes(growth)} a cycle` : undefined;
    const isOpen = (grown && !retainers) || uncertainGrowth(heap) >= bytesPerCycle;
    const whyIncomplete = shortfall(cycles, settings) ?? (isOpen ? unexplained(cycles, grown) : undefined);
    const aside = grown ? `, but for ${grown} inside ${engineOf(retainers?.[0]?.source) ?? 'a library'}` : '';
    const others = resources.every(isOwn)
      ? ''
      : ' What the page or another game left between the mounts is not counted.';
    const summary = `Nothing was left running or piled up in ${heap.script.length} cycles${aside}.${others}`;
    return { ...conclude(faults, whyIncomplete, faults[0]?.message ?? summary), ...evidence };
  },
});
