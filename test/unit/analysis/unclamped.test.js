import { expect, test } from 'vitest';
import { isUnclamped, unclampedIn } from '../../../src/analysis/stall/unclamped.ts';

const AWAY_MS = 4000;
const time = (perMs, largest) => ({ site: { kind: 'value' }, perMs, largest });
const step = (perMs, largest) => ({ site: { kind: 'step', isStored: true }, perMs, largest });

/** Each row is a site, what it adds up to in a millisecond of play, and its number on return. */
const argumentsOf = (rows) => [
  rows.map(({ perMs }, site) => ({ site, order: site, passed: 1000 * perMs, passedMs: 1000, varied: 60 })),
  rows.map(({ largest }, site) => ({ site, largest })),
  rows.map(({ site }) => site),
  AWAY_MS,
];

test.each([
  ['a time with no limit', [time(1, 4016), time(0.001, 4.016), step(0.2, 803)], true],
  ['the same with a limiter’s remainder in it', [time(1.7, 4030), time(0.0013, 4.03), step(0.26, 806)], true],
  ['a limiter before a clamp', [time(1.7, 4030), time(0.0013, 0.1), step(0.26, 20)], false],
  ['a limiter whose time only feeds a clock', [time(1.7, 4030), step(1.3, 4030), step(0.26, 5)], false],
  ['clouds beside a clamped world', [time(1, 4016), step(0.02, 80), time(0.001, 0.1), step(0.2, 20)], false],
])('%s', (_, rows, expected) => {
  expect(isUnclamped(...argumentsOf(rows))).toBe(expected);
});

test('a number that is near 1 in play and large on return is not taken for the absence', () => {
  const { deltas } = unclampedIn(...argumentsOf([time(0.06, 180), time(0.001, 4.016)]));
  expect(deltas.map(({ isExact }) => isExact)).toEqual([false, true]);
});
