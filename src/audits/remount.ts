import { steeredLooks } from '../analysis/path.ts';
import type { Cycles } from '../model/recordings/mounts.ts';
import { conclude, defineAudit, failuresFirst } from './audit.ts';
import { belongsToGame } from './lifecycle/ownership.ts';
import { shortfall, unmountable } from './lifecycle/unmountable.ts';
import { deadFaults, speedFaults, speedsOf, staleFaults } from './remount/cycles.ts';
import { errorFaults, trialFaults, trialTimeline } from './remount/variants.ts';

/** Why no later mount could be timed against mount 2, if none could. */
function untimed({ visits }: Cycles, speeds: Map<string, number>[]): string | undefined {
  if (speeds.slice(2).some((ratios) => ratios.size > 0)) return undefined;
  return visits.every(({ motion }) => motion.tracks.length === 0)
    ? 'Nothing moved in any mount, so they cannot be compared. Pass the steps from mount to play with --start.'
    : 'Nothing went the same way in mount 2 and a later one, so their speeds cannot be compared. Pass --start steps that end with entities in steady motion.';
}

export const remount = defineAudit({
  id: 'remount',
  question: 'Does the last mount play like mount 2, also after an instant mount, unmount and mount?',
  needs: ['gameplay', 'entrance', 'mounts', 'remounts'],
  thresholds: { speed: { value: 0.1, about: 'By how much a later mount may be faster than mount 2, as a fraction' } },
  judge({ gameplay, entrance, mounts: { cycles }, remounts }, { speed }, settings) {
    const { trials } = remounts;
    const [plain, ...variants] = trials;
    if (!cycles || !plain) return unmountable(entrance);
    const steered = steeredLooks(gameplay.controls);
    const speeds = speedsOf(cycles);
    const resources = cycles.upkeep.accounts.filter(belongsToGame(entrance));
    const changed = [...speedFaults(resources, speeds, steered, speed), ...deadFaults(cycles, remounts)];
    const byTrial = variants.map((trial) => ({ trial, faults: trialFaults(trial, plain, steered, remounts.loop) }));
    const all = [
      ...changed,
      ...cycles.errors.flatMap((error) => errorFaults(error, `In cycle ${error.cycle}`)),
      ...byTrial.flatMap(({ faults }) => faults),
      ...(changed.length > 0 ? [] : staleFaults(cycles, remounts)),
    ];
    // Several variants often bring out one fault.
    const faults = all.filter(
      (one) => one === all.find(({ kind, entity }) => kind === one.kind && entity === one.entity),
    );
    const fastest = speeds.map((ratios) => (ratios.size > 0 ? Number(Math.max(...ratios.values()).toFixed(2)) : null));
    const evidence = {
      metrics: { mounts: cycles.visits.length, speed: fastest, upsets: variants.map((trial) => trial.upset) },
      exhibits: byTrial.filter((one) => one.faults.length > 0).map((one) => trialTimeline(one.trial, one.faults)),
    };
    const stuck = trials.find(({ broke }) => broke);
    const whyIncomplete =
      shortfall(cycles, settings) ??
      (stuck && `The ${stuck.upset} remount could not be completed. ${stuck.broke}`) ??
      (gameplay.state === 'no-loop' ? undefined : untimed(cycles, speeds));
    const [worst] = failuresFirst(faults);
    const summary = `Mount ${cycles.visits.length} plays like mount 2, and so does a mount after an interrupted one.`;
    return { ...conclude(faults, whyIncomplete, worst?.message ?? summary), ...evidence };
  },
});
