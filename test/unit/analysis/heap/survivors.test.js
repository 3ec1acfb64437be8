import { expect, test } from 'vitest';
import { findGrowingSites } from '../../../../src/analysis/heap/survivors.ts';

/** Each round is a map from a sample's id to its bytes. */
const rounds = (functionName, ...alive) =>
  alive.map((samples) =>
    Object.entries(samples).map(([id, bytes]) => ({ id: Number(id), bytes, stack: [{ functionName }] })),
  );
const growthIn = (played) =>
  findGrowingSites(played).map(({ stack, bytesPerRound }) => [stack[0].functionName, bytesPerRound]);

test('what each round adds to is found, largest first', () => {
  const small = rounds('small', { 1: 500 }, { 1: 500, 2: 300 }, { 1: 500, 2: 300, 3: 500 });
  const large = rounds('large', { 4: 9000 }, { 4: 9000, 5: 9000 }, { 4: 9000, 5: 9000, 6: 9000 });
  expect(growthIn(small.map((round, order) => [...round, ...large[order]]))).toEqual([
    ['large', 9000],
    ['small', 400],
  ]);
});

test('so is a list that is replaced by a longer copy', () => {
  expect(growthIn(rounds('copy', { 1: 100_000 }, { 2: 200_000 }, { 3: 300_000 }))).toEqual([['copy', 100_000]]);
});

test('one round that adds nothing, or frees much, hides no growth', () => {
  const kept = (count) => Object.fromEntries(Array.from({ length: count }, (_, id) => [id, 9000]));
  expect(growthIn(rounds('idle', kept(1), kept(2), kept(2), kept(3)))).toEqual([['idle', 6000]]);
  expect(growthIn(rounds('freed', kept(1), { ...kept(2), 9: 30_000 }, kept(3), kept(4)))).toEqual([['freed', 9000]]);
});

test.each([
  ['made once, in the first round', { 1: 8000 }, { 1: 8000 }, { 1: 8000 }],
  ['made once, in the second', {}, { 1: 8000 }, { 1: 8000 }],
  ['made once, in the last', {}, {}, { 1: 8000 }],
  [
    'a cache that has filled',
    { 1: 9000 },
    { 1: 9000, 2: 9000 },
    { 1: 9000, 2: 9000, 3: 9000 },
    { 1: 9000, 2: 9000, 3: 9000, 4: 9000 },
    { 2: 9000, 3: 9000, 4: 9000, 5: 9000 },
    { 3: 9000, 4: 9000, 5: 9000, 6: 9500 },
  ],
  ['held by the latest round alone, and sampled larger by chance', { 1: 1e6 }, { 2: 1.02e6 }, { 3: 1.04e6 }],
])('what is %s does not grow', (_, ...alive) => {
  expect(growthIn(rounds('level', ...alive))).toEqual([]);
});
