import { expect, test } from 'vitest';
import { textOf } from '../../../src/analysis/blame/shapes.ts';
import {
  followsUnevenFrames,
  frameConstantsOf,
  steadyStepsOf,
  timedAmong,
} from '../../../src/analysis/blame/uneven.ts';
import { playInstrumented } from '../../support/instrumented.js';

const UNEVEN = { uneven: 240 };
const game = (state, frame) => `let x = 0, ${state};\nfunction frame(dt) {\n${frame}\n}\nconst read = () => x`;

async function steadyIn(text) {
  const { tallies, sites } = await playInstrumented(text, [UNEVEN]);
  return steadyStepsOf(tallies, sites).map(({ site }) => textOf(text, sites[site].node));
}

test.each([
  ['a spark that lives a tenth of a second', 'age = 0', 'age += dt; if (age > 0.5 && age < 0.6) x += 3', 'x += 3'],
  ['thrust after gravity', 'y = 0', 'y += 900 * dt; y -= 7', 'y -= 7'],
  ['thrust before gravity', 'y = 0', 'y -= 7; y += 900 * dt', 'y -= 7'],
  ['a flash of four frames', 'age = 0', 'age += dt; if (age % 0.17 < 0.045) x += 3', 'x += 3'],
  ['a speed that soon reaches its limit', 'speed = 0', 'speed += 10; if (speed > 200) speed = 200', 'speed += 10'],
  ['a countdown', 'left = 9', 'left = Math.max(0, left - 0.01)', 'left - 0.01'],
  ['friction', 'speed = 900', 'speed *= 0.98; x += speed * dt', 'speed *= 0.98'],
  ['easing after what moves', 'goal = 0', 'goal += 90 * dt; x += (goal - x) * 0.4', 'x += (goal - x) * 0.4'],
  ['a chance', 'hit', 'if (Math.random() < 0.01) hit = true', 'if (Math.random() < 0.01) hit = true'],
])('%s goes by frames', async (_, state, frame, statement) => {
  expect(await steadyIn(game(state, frame))).toEqual([statement]);
});

test.each([
  ['easing with the time in the middle', 'goal = 0', 'goal += 90 * dt; x += (goal - x) * dt * 8'],
  ['an offset on a copy', 'copy = {}', 'x += 70 * dt; copy.x = x; copy.x += 12'],
  ['a small offset on a copy', 'copy = {}', 'x += 900 * dt; copy.x = x; copy.x += 7'],
  ['a factor on a fresh value', 'own = {}', 'own.speed = 200; own.speed *= 0.707; x += own.speed * dt'],
  ['the end of a list', 'list = []', 'x += dt; if (x > list.length / 20) list.push(1); const last = list.length - 1'],
  ['a count of whole steps', 'owed = 0', 'owed += dt * 64; const steps = Math.floor(owed); owed -= steps; x += steps'],
  ['a step from the frame before', 'step = 0', 'x += step; step = 70 * dt'],
  ...[60, 100, 120, 240].map((hz) => [
    `a fixed step of ${hz} Hz`,
    'owed = 0.001',
    `owed += dt; while (owed >= 1 / ${hz}) { owed -= 1 / ${hz}; x += 2 }`,
  ]),
])('%s does not', async (_, state, frame) => {
  expect(await steadyIn(game(state, frame))).toEqual([]);
});

test('of two terms in one sum, the one without the time goes by frames', async () => {
  const text = game('wind = 2', 'x += 90 * dt + wind * 3');
  const { tallies, sites } = await playInstrumented(text, [UNEVEN]);
  expect(steadyStepsOf(tallies, sites).map(({ site }) => textOf(text, sites[site].operand))).toEqual(['wind * 3']);
});

test('a game that smooths its frame times is not judged by uneven frames', async () => {
  const follows = async (frame) =>
    followsUnevenFrames((await playInstrumented(game('last = []', frame), [60, UNEVEN])).observed);
  expect(await follows('x += 70 * dt')).toBe(true);
  expect(
    await follows('last = [dt, ...last.slice(0, 7)]; const mean = last.reduce((a, b) => a + b) / 8; x += 70 * mean'),
  ).toBe(false);
});

test('a constant that stands for the time of a frame is the cause of the step that it feeds', async () => {
  const text = game('speed = 70', 'const move = speed * 0.016;\nx += move');
  const { tallies, sites } = await playInstrumented(text, [UNEVEN]);
  const [steps, constants] = [steadyStepsOf(tallies, sites), frameConstantsOf(tallies, sites)];
  expect(constants.map(({ site }) => textOf(text, sites[site].operand))).toEqual(['0.016']);
  expect([steps.length, timedAmong(steps, tallies)]).toEqual([1, []]);
  expect(timedAmong(steps, (await playInstrumented(text, [UNEVEN], constants)).tallies)).toEqual(steps);
});
