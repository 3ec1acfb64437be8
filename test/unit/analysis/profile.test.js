import { expect, test } from 'vitest';
import { spenders } from '../../../src/analysis/profile.ts';
import { RUNTIME_URL } from '../../../src/model/page-api.ts';

const LINES = { loop: 1, update: 2, draw: 3, sort: 4 };
const node = (url, functionName, self, ...children) => ({
  frame: { url, functionName, line: LINES[functionName] ?? 0, column: 1 },
  self,
  children,
});
const game = (...rest) => node('http://127.0.0.1/game.js', ...rest);
const summary = (...roots) =>
  spenders(roots).map(({ amount, stack }) => [stack.map((frame) => frame.functionName).join('<'), amount]);

test("a built-in is charged to its caller, and the runtime's own work to nobody", () => {
  const loop = game('loop', 1, node('', 'map', 10), node(RUNTIME_URL, 'request', 100, node('', 'push', 200)));
  expect(summary(node('', '(root)', 300, node(RUNTIME_URL, 'run', 400, loop)))).toEqual([['loop', 11]]);
});

test('a function adds up over its callers and keeps its costliest stack', () => {
  const loop = game('loop', 0, game('update', 4, game('sort', 2)), game('draw', 0, game('sort', 3)));
  expect(summary(loop)).toEqual([
    ['sort<draw<loop', 5],
    ['update<loop', 4],
  ]);
});
