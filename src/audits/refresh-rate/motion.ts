import { bootedRound, calibrates, recovers } from '../../analysis/rates/calibration.ts';
import { confirmedDrifts, type Drift, driftsIn, isAlike, ratiosOf } from '../../analysis/rates/drifts.ts';
import { isTimed, type Mover, moversOf } from '../../analysis/rates/movers.ts';
import { sum } from '../../analysis/statistics.ts';
import type { Fault } from '../../model/result.ts';
import type { Row } from './exhibits.ts';
import { apexFaults, birthFaults, decorationOf, driftFault, type Evidence, offBy, sampledOnceFault } from './faults.ts';

const MAX_ROWS = 5;
const MAX_DRIFT_FINDINGS = 4;
/** With less of the motion than this keeping time, the fault is the whole game's. */
const SOUND_SHARE = 0.15;

const durationOf = (movers: Mover[]): number =>
  sum(movers.map(({ paces }) => Math.max(0, ...[...paces.values()].map(({ durationMs }) => durationMs))));

/** Puts drifts with one pattern together. Gameplay comes first, and in it what the author named, then the player. */
function groupAlike(evidence: Evidence, drifts: Drift[]): [Drift, ...Drift[]][] {
  const isNamed = ({ look }: Drift): boolean => evidence.rates.identities.some((identity) => identity.look === look);
  const rank = (drift: Drift): number =>
    (decorationOf(evidence, drift)
      ? 0
      : drift.movers[0]?.leg.track.witness === 'hook'
        ? 6
        : evidence.steered.includes(drift.look)
          ? 4
          : 2) + Number(isNamed(drift));
  const groups: [Drift, ...Drift[]][] = [];
  for (const { drift } of drifts.map((each) => ({ drift: each, rank: rank(each) })).sort((a, b) => b.rank - a.rank)) {
    const group = groups.find(([{ ratios, worstHz }]) =>
      isAlike(ratios.get(worstHz) as number, drift.ratios.get(worstHz) ?? 1),
    );
    if (group) group.push(drift);
    else groups.push([drift]);
  }
  return groups.slice(0, MAX_DRIFT_FINDINGS);
}

/** Judges the things that could be followed. `speed` lacks the rates at which too little was timed. */
export function judgeMotion(
  evidence: Evidence,
  ratesHz: number[],
): { speed: Map<number, number>; faults: Fault[]; rows: Row[] } {
  const { rates, first, steered, thresholds } = evidence;
  const switched = confirmedDrifts(rates.rounds, steered, thresholds.warn);
  const calibrated =
    rates.booted.length === ratesHz.length
      ? switched.find((drift) =>
          calibrates(
            drift,
            rates.booted.find(({ rateHz }) => rateHz === drift.worstHz),
            steered,
          ),
        )
      : undefined;
  const round = calibrated ? bootedRound(first, rates.booted) : first;
  const drifts = calibrated
    ? driftsIn(round, steered, thresholds.warn).filter(({ look }) => switched.some((drift) => drift.look === look))
    : switched;

  const movers = moversOf(round, steered).filter(({ paces }) => paces.size > 0);
  const sound = movers.filter(
    (mover) =>
      !drifts.some(
        ({ look, worstHz }) =>
          look === mover.leg.track.look && offBy(mover.paces.get(worstHz)?.ratio ?? 2) > thresholds.warn,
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
    ...(isExplained || calibrated ? [] : [...apexFaults(evidence), ...birthFaults(evidence)]),
    ...(calibrated && !recovers(calibrated, first, steered, thresholds.warn)
      ? [sampledOnceFault(evidence, calibrated)]
      : []),
  ];

  const nameOf = (look: string): string => rates.identities.find((identity) => identity.look === look)?.name ?? look;
  const soundRows = [...new Set(sound.map(({ leg }) => leg.track.look))]
    .map((look) => sound.filter(({ leg }) => leg.track.look === look))
    .sort((a, b) => Number(b[0]?.steered) - Number(a[0]?.steered) || durationOf(b) - durationOf(a))
    .map((own): Row => ({ name: nameOf(own[0]?.leg.track.look ?? ''), ratios: ratiosOf(own, ratesHz), mover: own[0] }))
    .filter(({ ratios }) => [...ratios.values()].every((ratio) => offBy(ratio) <= thresholds.fail));
  const rows = [
    ...groups.map(([{ look, ratios, movers }]): Row => ({ name: nameOf(look), ratios, mover: movers[0] })),
    ...soundRows,
  ].slice(0, MAX_ROWS);
  const worst = groups[0] && !decorationOf(evidence, groups[0][0]) ? groups[0][0] : undefined;

  return {
    speed:
      worst?.ratios ??
      ratiosOf(
        sound,
        ratesHz.filter((rateHz) => isTimed(sound, rateHz)),
      ),
    faults,
    rows,
  };
}
