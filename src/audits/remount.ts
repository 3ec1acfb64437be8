import { steeredLooks } from '../analysis/path.ts';
import { defineAudit, failuresFirst, verdictOf } from './audit.ts';
import { shortfall, unmountable } from './lifecycle/unmountable.ts';
import { deadFaults, paceFaults, speedsOf, staleFaults } from './remount/cycles.ts';
import { errorFaults, trialFaults, trialTimeline } from './remount/upsets.ts';

export const remount = defineAudit({
  id: 'remount',
  question: 'Does the last mount play like mount 2, also after an instant mount, unmount and mount?',
  needs: ['gameplay', 'entrance', 'mounts', 'remounts'],
  thresholds: { speed: { value: 0.1, about: 'By how much a later mount may be faster than mount 2, as a fraction' } },
  judge({ gameplay, entrance, mounts: { cycles }, remounts }, { speed }, settings) {
    const { trials } = remounts;
    const [plain, ...upset] = trials;
    if (!cycles || !plain) return unmountable(entrance);
    const steered = steeredLooks(gameplay.controls);
    const speeds = speedsOf(cycles);
    const changed = [...paceFaults(cycles, speeds, steered, speed), ...deadFaults(cycles, remounts)];
    const byTrial = upset.map((trial) => ({ trial, faults: trialFaults(trial, plain, steered, remounts.loop) }));
    const all = [
      ...changed,
      ...cycles.errors.flatMap((error) => errorFaults(error, `In cycle ${error.cycle}`)),
      ...byTrial.flatMap(({ faults }) => faults),
      ...(changed.length > 0 ? [] : staleFaults(cycles, remounts)),
    ];
    // Several upsets often bring out one fault.
    const faults = all.filter(
      (one) => one === all.find(({ kind, entity }) => kind === one.kind && entity === one.entity),
    );
    const fastest = speeds.map((ratios) => (ratios.size > 0 ? Number(Math.max(...ratios.values()).toFixed(2)) : null));
    const evidence = {
      metrics: { mounts: cycles.visits.length, speed: fastest, upsets: upset.map((trial) => trial.upset) },
      exhibits: byTrial.filter((one) => one.faults.length > 0).map((one) => trialTimeline(one.trial, one.faults)),
    };
    const stuck = trials.find(({ broke }) => broke);
    const still = gameplay.state !== 'no-loop' && cycles.visits.every(({ motion }) => motion.tracks.length === 0);
    const doubt =
      shortfall(cycles, settings) ??
      (stuck && `The ${stuck.upset} remount could not be completed. ${stuck.broke}`) ??
      (still
        ? 'Nothing moved in any mount, so they cannot be compared. Pass the steps from mount to play with --start.'
        : undefined);
    const [worst] = failuresFirst(faults);
    if (worst) return { verdict: verdictOf(faults), summary: worst.message, faults, doubt, ...evidence };

    const summary = `Mount ${cycles.visits.length} plays like mount 2, and so does a mount after an interrupted one.`;
    return { verdict: doubt ? 'inconclusive' : 'pass', summary: doubt ?? summary, ...evidence };
  },
});
