export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The value that `share` of the values do not exceed, by nearest rank. It is 0 when there are none. */
export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.max(Math.ceil(values.length * share) - 1, 0)] ?? 0;

export const median = (values: number[]): number => quantile(values, 0.5);

export const mean = (values: number[]): number => sum(values) / values.length;

/** The mean of the middle half, which outliers do not move and which, unlike the median, does not snap to a grain. */
export function middleMean(values: number[]): number {
  const cut = Math.round(values.length / 4 - 0.01);
  return mean(values.toSorted((a, b) => a - b).slice(cut, values.length - cut));
}

/** By how much each value exceeds the one before it. */
export const stepsOf = (values: number[]): number[] => values.slice(1).map((value, at) => value - (values[at] ?? 0));

/** The value with half of the weight on each side. */
export function weightedMedian(samples: { value: number; weight: number }[]): number {
  let restWeight = sum(samples.map(({ weight }) => weight)) / 2;
  for (const { value, weight } of samples.toSorted((a, b) => a.value - b.value)) {
    restWeight -= weight;
    if (restWeight <= 0) return value;
  }
  return Number.NaN;
}
