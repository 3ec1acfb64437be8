export const times = (ratio: number): string => `${ratio.toFixed(2)}×`;

export const byRate = <T>(values: Map<number, T>, show: (value: T) => string): string =>
  [...values].map(([rateHz, value]) => `${show(value)} at ${rateHz} Hz`).join(', ');
