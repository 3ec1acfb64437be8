import { expect, test } from 'vitest';
import { describeInput } from '../../../src/model/controls.ts';
import { parseInput } from '../../../src/model/recorded-input.ts';
import { checkpointsOf, missingAt } from '../../../src/play/recording/checkpoints.ts';
import { withPlayedControls } from '../../../src/play/recording/controls.ts';

/** Twenty seconds of a game whose level goes up at these seconds, with a score, and a spark in each second. */
const glancesOf = (levelsAt, pointsASecond = 10) =>
  Array.from({ length: 20 }, (_, second) => ({
    atMs: (second + 1) * 1000,
    state: `state ${second}`,
    features: new Set([
      'look hero.png',
      `look spark ${second}`,
      `text Score ${Math.floor(second / 2) * pointsASecond}`,
      `text Level ${1 + levelsAt.filter((at) => at <= second + 1).length}`,
    ]),
  }));

const CHECKPOINTS = checkpointsOf(glancesOf([5, 12]), 1500);
const missingIn = (glances) => CHECKPOINTS.flatMap((checkpoint) => missingAt(checkpoint, glances));

test('a checkpoint is what came to stay, and neither a score nor a spark', () => {
  expect(CHECKPOINTS).toEqual([
    { atMs: 6000, shows: ['text Level 2'] },
    { atMs: 13_000, shows: ['text Level 3'] },
    { atMs: 20_000, shows: ['look hero.png', 'text Level 3'], state: 'state 19' },
  ]);
});

test('a replay may be a little late and score otherwise, but must reach each level', () => {
  expect(missingIn(glancesOf([7, 14], 11))).toEqual([]);
  expect(missingIn(glancesOf([5]))).toEqual(['text Level 3', 'text Level 3']);
});

function controlsAfter(found, presses) {
  const inputs = presses.flatMap(([atMs, down, up]) => [`${atMs} ${down}`, `${atMs + 50} ${up}`]).map(parseInput);
  return withPlayedControls(found, { inputs, viewport: { width: 100, height: 100 } }).flatMap(describeInput);
}
const key = (code, ...timesMs) => timesMs.map((atMs) => [atMs, `keydown ${code}`, `keyup ${code}`]);
const DRAGS = [0, 2000, 4000].map((atMs) => [atMs, 'press left 10,10', 'release left 50,50']);

test('keys that the person kept using are controls, but not a typed word or the pause key', () => {
  const jump = { kind: 'tap', step: { kind: 'key', keys: ['Space'] }, look: 'hero' };
  const used = ['Space', 'Numpad7', 'ArrowLeft', 'Escape'].flatMap((code) => key(code, 0, 2000, 4000));
  expect(controlsAfter([jump], [...used, ...key('KeyE', 100, 300, 500), ...DRAGS])).toEqual([
    'key Space',
    'hold ArrowLeft',
    'key Numpad7',
  ]);
});

test("the person's drags are the controls where the driver found none", () => {
  expect(controlsAfter([], DRAGS)).toEqual(['drag 0.1,0.1 to 0.5,0.5']);
});
