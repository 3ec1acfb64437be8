import { expect, test } from 'vitest';
import { fieldBehind } from '../../../src/analysis/identify.ts';
import { trackOf } from '../../support/judged.js';

const TIMES_MS = [0, 200, 500, 900, 1400];
const fieldOf = (path, valueAt) => ({ path, timesMs: TIMES_MS, values: TIMES_MS.map(valueAt), writers: [] });
const [rivalAt, rockAt] = [(ms) => 20 + 0.09 * ms, (ms) => 100 + 0.07 * ms];
const [rival, rock] = [trackOf('rival', (ms) => [rivalAt(ms), 0]), trackOf('rock', (ms) => [rockAt(ms), 90])];
const decoys = [fieldOf('rock.x', rockAt), fieldOf('frames', (ms) => 0.06 * ms)];

test.each([
  ['a position in other units', fieldOf('rival.x', (ms) => rivalAt(ms) / 32)],
  ['the drawn number under any name', fieldOf('progress', rivalAt)],
])('%s is found', (_, field) => {
  expect(fieldBehind([rival], [...decoys, field], [rock])).toBe(field);
});

test("neither a counter nor another thing's position stands in for one that cannot be reached", () => {
  expect(fieldBehind([rival], decoys, [rock])).toBeUndefined();
});
