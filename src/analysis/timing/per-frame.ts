import { sum } from '../statistics.ts';
import type { Reading } from './reading.ts';

/** A ratio is that of the rates if their logarithms are this close. */
const CLOSE = 0.1;

const xLog = (share: number, expected: number): number => (share > 0 ? share * Math.log(share / expected) : 0);

/** The logarithm of a reading's ratio, as the ratio of rates that would give it if everything went by frames. */
const logOf = ({ reference, other, measure }: Reading): number =>
  Math.log(other / reference) / (measure === 'acceleration' ? 2 : 1);

const fits = (log: number, rateHz: number, referenceHz: number): boolean => {
  const expected = Math.log(rateHz / referenceHz);
  return Math.abs(log - expected) < Math.min(CLOSE * (1 + Math.abs(expected) / 2), Math.abs(expected) / 3);
};

export const goesByFrames = (reading: Reading): boolean => fits(logOf(reading), reading.rateHz, reading.referenceHz);

/**
 * How unlikely it is, in standard deviations, that so many ratios are just those of their rates. By chance a pair fits
 * no better than it would have with another pair's rate, or with its parts the other way round. A few pairs at
 * different rates so prove what their signs alone would need many for.
 */
export function perFrameZ(readings: Reading[]): number {
  const chances = readings
    .map((reading) => {
      const fitting = readings.filter(({ rateHz }) =>
        [1, -1].some((way) => fits(way * logOf(reading), rateHz, reading.referenceHz)),
      );
      return fitting.length / readings.length / 2;
    })
    .filter(Boolean);
  const hits = readings.filter(goesByFrames).length;
  const [share, expected] = [hits / chances.length, sum(chances) / chances.length];
  if (hits < readings.length / 3 || !(share > expected)) return 0;
  // Chernoff's bound on the chance, and then the deviation at which a normal tail is as small.
  const deviance = 2 * chances.length * (xLog(share, expected) + xLog(1 - share, 1 - expected));
  return Math.sqrt(Math.max(0, deviance - Math.log(2 * Math.PI * deviance)));
}
