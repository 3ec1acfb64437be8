import { repeatsOf } from '../../analysis/repeats.ts';
import { median, stepsOf } from '../../analysis/statistics.ts';
import type { Assessed } from '../../analysis/timing/assess.ts';
import type { Blame } from '../../model/recordings/blame.ts';
import type { RateComparison } from '../../model/recordings/timed-play.ts';
import type { Cause } from './advice.ts';

/** As a power of the rate. Counts and actions are measured less finely than speeds. */
const CLOSE = { speed: 0.12, other: 0.3 };
const SKIPPING_SHARE = 0.85;

/** How many times a second things moved at each rate. */
export const updatesOf = ({ frameRuns }: RateComparison): Map<number, number> =>
  new Map(
    frameRuns.flatMap(({ rateHz, motions }): [number, number][] => {
      const repeats = motions.flatMap((motion) => repeatsOf(motion, rateHz));
      return repeats.length > 0 ? [[rateHz, median(repeats.map(({ movesPerSecond }) => movesPerSecond))]] : [];
    }),
  );

/** The cause as a proven statement shows it, else as it reads from how a signal goes with the rate. */
export function causeOf(signal: Assessed, comparison: RateComparison, { isProven, statements }: Blame): Cause {
  const flaw = isProven && statements[0]?.flaw;
  if (flaw === 'limiter' || flaw === 'remainder') return 'limiter';
  const { measure, ratios, ratio, worstHz, readings } = signal;
  const [referenceHz = 60] = comparison.ratesHz;
  const powers = readings.map(({ rateHz }) => Math.log(ratios.get(rateHz) ?? 1) / Math.log(rateHz / referenceHz));
  const power = median(powers) / (measure === 'acceleration' ? 2 : 1);
  const follows = (expected: number): boolean =>
    Math.abs(power - expected) < CLOSE[measure === 'speed' ? 'speed' : 'other'];
  if (follows(1)) return 'per-frame';
  const updates = updatesOf(comparison).get(worstHz) ?? worstHz;
  if (updates < SKIPPING_SHARE * worstHz && Math.abs(Math.log(updates / referenceHz / ratio)) < CLOSE.speed)
    return 'limiter';
  if (flaw === 'time') return signal.ratio < 1 ? 'lost-time' : 'per-frame';
  // Easing after something that moves can go with the rate just as an acceleration does.
  if (follows(0.5) && measure !== 'amount' && statements[0]?.flaw !== 'ease') return 'half-dt';
  if (follows(-1)) return 'slower';
  const steps = comparison.frameRuns
    .flatMap(({ motions }) => motions.flatMap(({ tracks }) => tracks))
    .filter(({ look }) => look === signal.look)
    .flatMap(({ xs, ys }) => [...stepsOf(xs), ...stepsOf(ys)]);
  const isWhole =
    measure === 'speed' && steps.length > 0 && steps.every((step) => Math.abs(step - Math.round(step)) < 0.02);
  return isWhole ? 'rounding' : 'step-dependent';
}
