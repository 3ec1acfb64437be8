import { expect, test } from 'vitest';
import { additionsTo, declarationsOf, nearest } from '../../../../src/analysis/heap/declarations.ts';

test.each([
  ['const other = 1;\r\nlet cache = [];', 'cache', { line: 2, column: 5 }],
  ['var a=1,$e=[],b=2', '$e', { line: 1, column: 9 }],
  ['game.scores = 1; window.scores ??= []', 'scores', { line: 1, column: 25 }],
  ['const caches = [], cache = []', 'cache', { line: 1, column: 20 }],
])('finds the declaration in %j', (text, name, position) => {
  expect(declarationsOf(text, name)).toEqual([position]);
});

test('a name with the marks of a pattern is plain text', () => {
  expect(declarationsOf('let level = 1', 'le(vel.*')).toEqual([]);
});

test('finds additions to a collection, and no reads', () => {
  const text = 'log.push(1);\nlog[0] === 1;\nbacklog.push(2);\nthis.log[id] = 3;\nlog.pop();';
  expect(additionsTo(text, 'log').map(({ line }) => line)).toEqual([1, 4]);
});

test('a function sees the last declaration before it, else the first', () => {
  const candidates = [2, 10, 30].map((line) => ({ line, column: 1 }));
  expect(nearest(candidates, { line: 20, column: 1 }).line).toBe(10);
  expect(nearest(candidates, { line: 1, column: 1 }).line).toBe(2);
});
