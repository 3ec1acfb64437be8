import { expect, test } from 'vitest';
import { nearest, readUses } from '../../../../src/analysis/heap/declarations.ts';

test.each([
  ['const other = 1;\r\nlet cache = [];', 'cache', { line: 2, column: 5 }],
  ['var a=1,$e=[],b=2', '$e', { line: 1, column: 9 }],
  ['game.scores = 1; window.scores ??= []', 'scores', { line: 1, column: 25 }],
  ['const caches = [], cache = []', 'cache', { line: 1, column: 20 }],
])('finds the declaration in %j', (text, name, position) => {
  expect(readUses(text).declarationsOf(name)).toEqual([position]);
});

test('comments, strings and the text of a page are no code', () => {
  const page = '<p>let log = 1</p>\n<script>\n// let log; log.push(1)\nlet hint = "log.push(2)", log = [];\n</script>';
  expect(readUses(page).declarationsOf('log')).toEqual([{ line: 4, column: 27 }]);
  expect(readUses(page).additionsTo('log')).toEqual([]);
});

test('finds where a callback is given to an emitter, and not where it is taken back', () => {
  const uses = readUses("bus.off('resize', this.fit);\nbus.on('resize', this.fit);\nthis.fit();");
  expect([uses.handoversOf('fit'), uses.subscriptionsTo('resize')]).toEqual([
    [{ line: 2, column: 5 }],
    [{ line: 2, column: 5 }],
  ]);
});

test('finds additions to a collection, and no reads', () => {
  const text = 'log.push(1);\nlog[0] === 1;\nbacklog.push(2);\nthis.log[id] = 3;\nlog.pop();';
  expect(
    readUses(text)
      .additionsTo('log')
      .map(({ line }) => line),
  ).toEqual([1, 4]);
});

test('a function sees the last declaration before it, else the first', () => {
  const candidates = [2, 10, 30].map((line) => ({ line, column: 1 }));
  expect(nearest(candidates, { line: 20, column: 1 }).line).toBe(10);
  expect(nearest(candidates, { line: 1, column: 1 }).line).toBe(2);
});
