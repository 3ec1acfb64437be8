import { expect, test } from 'vitest';
import { makesUpTime } from '../../../src/analysis/stall/made-up.ts';

const times = (count, calls) => Array(count).fill(calls);

/** Each site runs once a frame in play, and so misses 240 calls in 4 s. */
test.each([
  ['a backlog', [...times(8, 241), ...times(30, 1)], 1, true],
  ['a backlog in which much is busier than before', [...times(8, 241), ...times(50, 600)], 1, true],
  ['a clamp of a second, in which some code is four times as busy', [...times(40, 60), ...times(8, 240)], 1, false],
  ['a loop that only counts the frames', [...times(2, 240), ...times(30, 1)], 1, false],
  ['music on a timer, which plans a second’s notes at each wake', times(40, 240), 5, false],
  ['a game that plays on while hidden', times(8, 240), 240, false],
])('%s', (_, calls, runs, expected) => {
  const usual = calls.map((_, site) => ({ site, calls: 150, runs: 150, frames: 150, rateHz: 60 }));
  const back = calls.map((each, site) => ({ site, calls: each, runs }));
  expect(makesUpTime(usual, back, 4000)).toBe(expected);
});
