import { hasLevelledOff, heapGrowth, heapTotals, steadyGrowth } from '../analysis/growth.ts';
import { isNotableInPlay, keepsGrowing } from '../analysis/resource-series.ts';
import { formatBytes } from '../model/format.ts';
import { GROWTH_BYTES_PER_MINUTE, LEAST_PLAY, type LongPlay } from '../model/recordings/long-play.ts';
import type { ResourceSeries } from '../model/recordings/memory-series.ts';
import type { Fault } from '../model/result.ts';
import { fileAndLine } from '../model/source.ts';
import { conclude, defineAudit, failuresFirst } from './audit.ts';
import { confirmedGrowth, groupResources, lastingRetainers, mainRetainers } from './lifecycle/blame.ts';
import type { Cadence } from './lifecycle/cadence.ts';
import { growthExhibits } from './lifecycle/growth-exhibits.ts';
import { resourceFault, retainerFault } from './lifecycle/growth-faults.ts';
import { notReached } from './unplayed.ts';

const cadenceOf = ({ roundMs }: LongPlay): Cadence => ({ unit: 'minute', roundsPerUnit: 60_000 / roundMs });

function findFaults(play: LongPlay, warnBytes: number, failBytes: number): Fault[] {
  const { upkeep: series, roundMs } = play;
  const cadence = cadenceOf(play);
  const heapBytes = hasLevelledOff(play.laterBytes ?? [], warnBytes)
    ? 0
    : confirmedGrowth(series) * cadence.roundsPerUnit;
  const isFatal = ({ kind, bytes }: ResourceSeries) =>
    kind === 'webgl-context' || steadyGrowth(bytes) * cadence.roundsPerUnit >= failBytes;
  const resources = series.accounts
    // The heap's own fault covers ArrayBuffers.
    .filter(({ kind }) => kind !== 'buffer' || heapBytes < warnBytes)
    .filter(
      (resource) => keepsGrowing(resource) && isNotableInPlay(resource, roundMs, warnBytes / cadence.roundsPerUnit),
    );
  const faults = [
    ...(heapBytes >= warnBytes ? mainRetainers(lastingRetainers(series)) : []).map(
      (retainer): Fault => ({
        ...retainerFault(retainer, series, cadence),
        level: heapBytes >= failBytes ? 'fail' : 'warn',
      }),
    ),
    ...groupResources(resources).map(
      (group): Fault => ({
        ...resourceFault(group, series, cadence),
        level: group.some(isFatal) ? 'fail' : 'warn',
      }),
    ),
  ];
  // Growth that was watched only briefly may yet be a pool that fills.
  return play.cutShort ? faults.map((fault): Fault => ({ ...fault, level: 'warn' })) : faults;
}

const placeOf = ({ kind, entity, source }: Fault): string => `${kind} ${source ? fileAndLine(source) : entity}`;

/** What grows in unbroken play, and what grows only when the game is restarted. */
function allFaults(play: LongPlay, warnBytes: number, failBytes: number): Fault[] {
  const unbroken = findFaults(play, warnBytes, failBytes);
  const added = (play.restarting ? findFaults(play.restarting, warnBytes, failBytes) : [])
    .filter((fault) => !unbroken.map(placeOf).includes(placeOf(fault)))
    .map((fault) => ({ ...fault, measured: `${fault.measured}, with a restart every ${play.roundMs / 1000} s` }));
  return failuresFirst([...added, ...unbroken]);
}

export const memory = defineAudit({
  id: 'memory',
  question: 'Does memory level off during long play and restarts?',
  needs: ['gameplay', 'longPlay'],
  thresholds: {
    warnBytesPerMinute: { value: GROWTH_BYTES_PER_MINUTE, about: 'Steady growth in a minute of play that warns' },
    failBytesPerMinute: { value: 1_000_000, about: 'Steady growth in a minute of play that fails' },
  },
  judge({ gameplay, longPlay }, { warnBytesPerMinute, failBytesPerMinute }) {
    const { upkeep: series, roundMs, cutShort, playedMs, laterBytes = [] } = longPlay;
    const { heap, holders: retainers, snapshotFile } = series;
    const heapBytes = heapTotals(heap);
    const cadence = cadenceOf(longPlay);
    const watchedMs = heapBytes.length * roundMs;
    const seconds = Math.round((playedMs ?? watchedMs) / 1000);
    const curve = heapGrowth(heap) * cadence.roundsPerUnit;
    const faults = allFaults(longPlay, Math.min(warnBytesPerMinute, failBytesPerMinute), failBytesPerMinute);
    const shown = (faults.length > 0 && !retainers && longPlay.restarting?.upkeep) || series;
    const allMs = seconds * 1000 + Math.max(0, laterBytes.length - 1) * 60_000;
    const isFull = hasLevelledOff(laterBytes, warnBytesPerMinute);
    const evidence = {
      coverage: { playedMs: allMs },
      metrics: {
        playedMs: seconds * 1000,
        heapBytes,
        bytesPerMinute: isFull ? 0 : Math.round(retainers ? confirmedGrowth(series) * cadence.roundsPerUnit : curve),
        snapshotFile,
      },
      exhibits: growthExhibits(shown, faults.length > 0 ? shown.accounts.filter(keepsGrowing) : [], cadence),
    };
    const tooBrief = `Only ${seconds} s of play fitted in the time limit, too little to see memory level off. Raise --timeout.`;
    const isUnexplained = !retainers && (cutShort || curve >= warnBytesPerMinute);
    const wasLost = seconds * 1000 < Math.max(LEAST_PLAY.share * watchedMs, LEAST_PLAY.ms);
    const lost = `Only ${seconds} s of ${watchedMs / 1000} were play: the game ended, and no way to start it again was found.`;
    const unmeasured = wasLost ? lost : isUnexplained ? tooBrief : undefined;
    const whyIncomplete = gameplay.state === 'not-reached' ? notReached(gameplay).summary : unmeasured;
    const summary = isFull
      ? `The heap grew for minutes, and then stayed near ${formatBytes(laterBytes.at(-1) ?? 0)} until ${allMs / 1000} s of play.`
      : `The heap stayed near ${formatBytes(heapBytes.at(-1) ?? 0)} through ${seconds} s of play.`;
    return { ...conclude(faults, whyIncomplete, faults[0]?.message ?? summary), ...evidence };
  },
});
