import { mean, median, stepsOf, sum } from '../statistics.ts';

/** A step this many times the usual one is a wrap or a respawn. */
const LEAP_RATIO = 3;
const MIN_STEPS = 2;
/** A fall's steps lie on a line: they stray from it by less than this share of how much they grow. */
const STRAY_SHARE = 0.12;

/** Without a rest at either end, and the cell in which it set off or stopped. */
function whileMoving(steps: number[]): number[] {
  const [first, last] = [steps.findIndex(Boolean), steps.findLastIndex(Boolean)];
  return steps.slice(first > 0 ? first + 1 : 0, last < steps.length - 1 ? Math.max(0, last) : undefined);
}

/** The mean step of what changes in nearly every cell, without the cells in which it leaps or turns back. */
export function speedOf(values: number[], minStep = 0): number | undefined {
  const steps = whileMoving(stepsOf(values));
  const usual = median(steps.map(Math.abs));
  if (usual <= minStep) return undefined;
  const ordinary = steps.map((step) => (Math.abs(step) > LEAP_RATIO * usual ? Number.NaN : step));
  const even = ordinary.filter(
    (step, at) =>
      ![ordinary[at - 1], step, ordinary[at + 1]].some((near = step) => near * step < 0) && !Number.isNaN(step),
  );
  const isSteady = even.length >= MIN_STEPS && even.filter((step) => step === 0).length <= even.length / 5;
  return isSteady ? mean(even.map(Math.abs)) : undefined;
}

/** By how much each step exceeds the last, for what keeps one acceleration. */
export function accelerationOf(values: number[], minGain: number): number | undefined {
  const steps = stepsOf(values);
  const offsets = steps.map((_, at) => at - (steps.length - 1) / 2);
  const slope =
    sum(steps.map((step, at) => step * (offsets[at] as number))) / sum(offsets.map((offset) => offset ** 2));
  const gain = Math.abs(slope) * steps.length;
  const strays = steps.map((step, at) => Math.abs(step - mean(steps) - slope * (offsets[at] as number)));
  return steps.length >= 2 * MIN_STEPS && gain >= minGain && Math.max(...strays) < STRAY_SHARE * gain
    ? slope
    : undefined;
}

/** How far a quantity went in all, by steps of a size between these. */
export const amountOf = (values: number[], minStep = 0, maxStep = Infinity): number =>
  sum(
    stepsOf(values)
      .map(Math.abs)
      .filter((step) => step > minStep && step <= maxStep),
  );
