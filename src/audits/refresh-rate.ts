import { steeredLooks } from '../analysis/path.ts';
import { bootedRound, calibrates } from '../analysis/rates/calibration.ts';
import { confirmedDrifts, type Drift, driftsIn, isAlike, ratiosOf } from '../analysis/rates/drifts.ts';
import { isTimed, type Mover, moversOf } from '../analysis/rates/movers.ts';
import { pictureRatio } from '../analysis/rates/picture-warp.ts';
import { sum } from '../analysis/statistics.ts';
import type { Fault } from '../model/result.ts';
import { defineAudit, type Judgement, verdictOf } from './audit.ts';
import { adviceFor } from './refresh-rate/advice.ts';
import { positionChart, type Row, replay, speedTable } from './refresh-rate/exhibits.ts';
import {
  apexFaults,
  birthFaults,
  byRate,
  decorationOf,
  driftFault,
  type Evidence,
  offBy,
  sampledOnceFault,
  stampFaults,
  times,
} from './refresh-rate/faults.ts';
import { unplayed } from './unplayed.ts';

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

function judgePictures({ rates, first, engines, thresholds }: Evidence): {
  speed: Map<number, number>;
  faults: Fault[];
} {
  const speed = new Map(
    rates.pictureWarps.flatMap((warp): [number, number][] => {
      const ratio = pictureRatio(first, warp);
      return ratio ? [[warp.rateHz, ratio]] : [];
    }),
  );
  const magnitude = Math.max(0, ...[...speed.values()].map(offBy));
  const fault: Fault = {
    kind: 'per-frame',
    level: magnitude > thresholds.fail ? 'fail' : 'warn',
    message: 'The whole picture changes at a speed that depends on the display.',
    measured: `speed ${byRate(speed, times)}`,
    expected: `1.00× its speed at ${first.baseline.rateHz} Hz`,
    magnitude,
    source: rates.loop,
    fix: adviceFor('per-frame', engines),
  };
  return { speed, faults: magnitude > thresholds.warn ? [fault] : [] };
}

function judgeMotion(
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
    ...(calibrated ? [sampledOnceFault(evidence, calibrated)] : []),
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

function summarize(
  faults: Fault[],
  speed: Map<number, number>,
  [baselineHz, ...ratesHz]: number[],
  tolerance: number,
): Pick<Judgement, 'verdict' | 'summary'> {
  const verdict = verdictOf(faults);
  const isOff = [...speed.values()].some((ratio) => offBy(ratio) > tolerance);
  const worst = faults.find(({ level }) => level === verdict);
  if (verdict === 'fail' || (worst && speed.size === ratesHz.length)) {
    return {
      verdict,
      summary: isOff ? `Against ${baselineHz} Hz it plays at ${byRate(speed, times)}.` : (worst as Fault).message,
    };
  }
  if (speed.size === ratesHz.length && !isOff)
    return { verdict, summary: `It plays at the same speed at ${[baselineHz, ...ratesHz].join(', ')} Hz.` };
  const why = isOff
    ? 'Speeds differed between runs, but not repeatably'
    : 'Nothing moved in a way that could be timed at every rate';
  return {
    verdict: 'inconclusive',
    summary: `${why}. Pass --start steps that end with things in steady motion, or list them in window.loopAudit.entities.`,
  };
}

export const refreshRate = defineAudit({
  id: 'refresh-rate',
  question: 'Does it play the same at every rate?',
  needs: ['gameplay', 'rates'],
  thresholds: {
    fail: { value: 0.1, about: 'Gameplay that differs from the baseline by more than this share fails' },
    warn: { value: 0.05, about: 'Anything that differs by more than this share warns' },
  },
  judge({ gameplay, rates }, thresholds) {
    const [first] = rates.rounds;
    const absent = unplayed(gameplay);
    if (absent || !first) {
      const seen = gameplay.screenshot
        ? [{ type: 'picture', title: 'Where the search ended', image: gameplay.screenshot } as const]
        : [];
      const tried = {
        type: 'table' as const,
        title: 'What was tried',
        columns: ['Input'],
        rows: gameplay.tried.map((name) => [name]),
      };
      return {
        verdict: 'inconclusive',
        summary: 'Only one rate was given.',
        ...absent,
        metrics: { tried: gameplay.tried },
        exhibits: [...seen, tried],
      };
    }
    const { rateHz: baselineHz } = first.baseline;
    const ratesHz = first.others.map(({ rateHz }) => rateHz);
    const evidence = {
      rates,
      first,
      steered: steeredLooks(gameplay.controls),
      engines: gameplay.engines,
      thresholds,
    };
    const judged =
      rates.pictureWarps.length > 0 ? { ...judgePictures(evidence), rows: [] } : judgeMotion(evidence, ratesHz);
    const { speed } = judged;
    const faults = [...judged.faults, ...stampFaults(evidence)];
    const rows: Row[] = judged.rows.length > 0 ? judged.rows : [{ name: 'the picture', ratios: speed }];
    return {
      ...summarize(faults, speed, [baselineHz, ...ratesHz], thresholds.fail),
      faults,
      metrics: {
        speed: Object.fromEntries([
          [baselineHz, 1],
          ...[...speed].map(([rateHz, ratio]) => [rateHz, Math.round(ratio * 100) / 100]),
        ]),
      },
      exhibits: [
        ...(speed.size > 0 ? [speedTable(rows, [baselineHz, ...ratesHz])] : []),
        replay(rates, first),
        ...rows.slice(0, 3).flatMap(({ name, mover }) => (mover ? [positionChart(name, mover, baselineHz)] : [])),
      ],
    };
  },
});
