import { groupBy } from '../../analysis/group-by.ts';
import { weightedMedian } from '../../analysis/statistics.ts';
import type { Assessed, Criteria } from '../../analysis/timing/assess.ts';
import { offBy } from '../../analysis/timing/compare.ts';
import type { Differences } from '../../analysis/timing/differences.ts';
import { isTimedEnough, MIN_PLAYED_MS, untimedRates } from '../../analysis/timing/timed.ts';
import { DIFFERENCE_LIMITS, type RateComparison } from '../../model/recordings/timed-play.ts';
import type { Coverage } from '../../model/result.ts';
import { nameOf } from './naming.ts';

const ADVICE = 'Pass --start steps that end with entities in steady motion, or list them in window.loopAudit.entities.';

/** A fall with four times the acceleration is over twice as fast. */
export const speedOf = ({ ratios, measure }: Assessed): Map<number, number> =>
  new Map([...ratios].map(([rateHz, ratio]) => [rateHz, measure === 'acceleration' ? Math.sqrt(ratio) : ratio]));

/** The speed at each rate of what keeps time. The steadier a signal is, the more it weighs, and a ratio that strays by chance is no figure. */
export function commonSpeed(signals: Assessed[]): Map<number, number> {
  const samples = signals
    .filter(({ measure }) => measure !== 'amount')
    .flatMap(({ readings, ratios, scatter, measure }) =>
      readings.map(({ rateHz }) => ({
        rateHz,
        value: ratios.get(rateHz) as number,
        weight: (measure === 'speed' ? 1 : 0.01) / (scatter + 0.1 / readings.length) ** 2,
      })),
    )
    .filter(({ value }) => offBy(value) <= DIFFERENCE_LIMITS.fail);
  return new Map(
    [...groupBy(samples, ({ rateHz }) => rateHz)]
      .sort(([a], [b]) => a - b)
      .map(([rateHz, own]) => [rateHz, weightedMedian(own)]),
  );
}

/** Why a comparison cannot be a pass, if it cannot. `unit` is what its rates are given in. */
export function doubtOf(
  comparison: RateComparison,
  found: Differences,
  criteria: Criteria,
  unit: 'Hz' | 'fps',
): string | undefined {
  const { assessed, unsettled, differences, calibration, isThroughout } = found;
  const [open] = unsettled;
  if (calibration) return undefined;
  if (open && !differences.some(({ fails }) => fails))
    return `At ${open.worstHz} ${unit}, ${nameOf(open, comparison)} seemed to differ, and a second load could not tell. Raise --timeout, or pass --start steps that lead to it.`;
  const untimed = untimedRates(assessed, comparison.ratesHz, criteria);
  if (!isTimedEnough(untimed, comparison.ratesHz))
    return `Nothing in the gameplay could be timed at ${untimed.join(', ')} ${unit}. ${ADVICE}`;
  if (isThroughout) return undefined;
  const { pairs, actions } = comparison;
  const left = [
    ...(pairs.playedMs < MIN_PLAYED_MS ? [`all but ${Math.round(pairs.playedMs / 1000)} s of play`] : []),
    ...actions.left,
  ];
  return left.length > 0
    ? `The time limit left out ${left.join(', ')}. Raise --timeout, or narrow the run with --only.`
    : undefined;
}

export const coverageOf = (
  { pairs, actions, codeShare }: RateComparison,
  { assessed }: Differences,
): Partial<Coverage> => ({
  playedMs: Math.round(pairs.playedMs),
  signals: assessed.length,
  codeShare,
  unusedControls: [...actions.made.filter((name) => !assessed.some(({ action }) => action === name)), ...actions.left],
});

export const asMetric = (speed: Map<number, number>): Record<number, number> =>
  Object.fromEntries([...speed].map(([rateHz, ratio]) => [rateHz, Number(ratio.toFixed(2))]));
