import { groupBy } from '../../analysis/group-by.ts';
import { sum } from '../../analysis/statistics.ts';
import { identityOf } from '../refresh-rate/blame.ts';
import { bootedRound, calibrates, recovers } from './calibration.ts';
import { isCameraEasing } from './camera.ts';
import { confirmedDrifts, type Drift, driftsIn, driftsLike, ratiosOf } from './drifts.ts';
import { type Evidence, type Measured, offBy } from './evidence.ts';
import type { Row } from './exhibits.ts';
import { apexFaults, decorationOf, driftFault, isFailing, sampledOnceFault, spawnFaults } from './faults.ts';
import { isTimed, type Mover, moversOf } from './movers.ts';

const MAX_ROWS = 5;
const MAX_DRIFT_FINDINGS = 4;
/** With less of the motion than this keeping time, the fault is the whole game's. */
const SOUND_SHARE = 0.15;

const durationOf = (movers: Mover[]): number =>
  sum(movers.map(({ paces }) => Math.max(0, ...[...paces.values()].map(({ durationMs }) => durationMs))));

/** Gameplay ranks highest, and in it what the author listed, then the player. A known name breaks a tie. */
function rankOf(evidence: Evidence, drift: Drift): number {
  const named = identityOf(evidence.rates, drift.look) ? 1 : 0;
  if (decorationOf(evidence, drift)) return named;
  if (drift.movers[0]?.segment.track.witness === 'hook') return 6 + named;
  return (evidence.steered.includes(drift.look) ? 4 : 2) + named;
}

/** Puts drifts with one pattern together, highest rank first. One that fails is never told by one that warns. */
function groupAlike(evidence: Evidence, drifts: Drift[]): [Drift, ...Drift[]][] {
  const ranked = drifts.map((drift) => ({ drift, rank: rankOf(evidence, drift) })).sort((a, b) => b.rank - a.rank);
  const groups: [Drift, ...Drift[]][] = [];
  for (const { drift } of ranked) {
    const fails = isFailing(evidence, drift);
    const group = groups.find(([first]) => driftsLike(first, drift) && (!fails || isFailing(evidence, first)));
    if (group) group.push(drift);
    else groups.push([drift]);
  }
  const failing = groups.find(([first]) => isFailing(evidence, first));
  return groups.filter((group, order) => order < MAX_DRIFT_FINDINGS || group === failing);
}

/** The drift that is gone when the game has its rate from the first frame, if every rate was played so. */
function calibratedDrift(
  { rates: { booted }, steered }: Evidence,
  drifts: Drift[],
  ratesHz: number[],
): Drift | undefined {
  if (booted.length !== ratesHz.length) return undefined;
  const bootedAt = ({ worstHz }: Drift) => booted.find(({ rateHz }) => rateHz === worstHz);
  return drifts.find((drift) => calibrates(drift, bootedAt(drift), steered));
}

/** A row for each group of drifts, then for the looks that keep time, the player's first. */
function rowsOf(
  { rates, thresholds }: Evidence,
  groups: [Drift, ...Drift[]][],
  sound: Mover[],
  ratesHz: number[],
): Row[] {
  const nameOf = (look: string): string => identityOf(rates, look)?.name ?? look;
  const driftRows = groups.map(([{ look, ratios, movers }]): Row => ({ name: nameOf(look), ratios, mover: movers[0] }));
  const soundRows = [...groupBy(sound, ({ segment }) => segment.track.look)]
    .filter(([look]) => !groups.flat().some((drift) => drift.look === look))
    .sort(([, a], [, b]) => Number(b[0].steered) - Number(a[0].steered) || durationOf(b) - durationOf(a))
    .map(([look, own]): Row => ({ name: nameOf(look), ratios: ratiosOf(own, ratesHz), mover: own[0] }))
    .filter(({ ratios }) => [...ratios.values()].every((ratio) => offBy(ratio) <= thresholds.fail));
  return [...driftRows, ...soundRows].slice(0, MAX_ROWS);
}

/** Judges the entities that could be followed. */
export function judgeMotion(evidence: Evidence, ratesHz: number[]): Measured {
  const { rates, first, steered, thresholds } = evidence;
  const switched = confirmedDrifts(rates.rounds, steered, thresholds.warn);
  const calibrated = calibratedDrift(evidence, switched, ratesHz);
  const round = calibrated ? bootedRound(first, rates.booted) : first;
  const drifts = calibrated
    ? driftsIn(round, steered, thresholds.warn).filter(({ look }) => switched.some((drift) => drift.look === look))
    : switched;

  const movers = moversOf(round, steered).filter(({ paces }) => paces.size > 0);
  const sound = movers.filter(
    (mover) =>
      !drifts.some(
        ({ look, worstHz }) =>
          look === mover.segment.track.look && offBy(mover.paces.get(worstHz)?.ratio ?? 2) > thresholds.warn,
      ),
  );
  const opening = (some: Mover[]): number => durationOf(some.filter(({ phase }) => phase === 0));
  const groups = groupAlike(evidence, drifts);
  const isWholeGame = opening(sound) < SOUND_SHARE * opening(movers);
  const driftFaults = groups.map((group, order) => driftFault(evidence, group, isWholeGame && order === 0));
  // Once speeds differ, jumps and counts differ by the same cause.
  const isExplained = driftFaults.some(
    ({ level, kind }) => level === 'fail' && (kind === 'per-frame' || kind === 'limiter') && isWholeGame,
  );
  const faults = [
    ...driftFaults,
    ...(isExplained || calibrated ? [] : [...apexFaults(evidence), ...spawnFaults(evidence)]),
    ...(calibrated && !recovers(calibrated, first, steered, thresholds.warn)
      ? [sampledOnceFault(evidence, calibrated)]
      : []),
  ];

  const leaders = groups.map(([drift]) => drift);
  const [worst] = leaders;
  const timedHz = ratesHz.filter((rateHz) => isTimed(sound, rateHz));
  const gameplay = worst && !decorationOf(evidence, worst) ? worst : undefined;
  return {
    speed: gameplay?.ratios ?? ratiosOf(sound, timedHz),
    // A camera that eases shifts all else on the screen, and the player was timed against the scenery instead.
    isAccountedFor: !!gameplay || leaders.some((drift) => isCameraEasing(first, drift, steered, thresholds.warn)),
    isTimedThroughout: ratesHz.every((rateHz) => gameplay?.ratios.has(rateHz) || isTimed(movers, rateHz)),
    faults,
    rows: rowsOf(evidence, groups, sound, ratesHz),
  };
}
