import { expect, test } from 'vitest';
import { ownerOf } from '../../../src/analysis/ownership.ts';
import { parseStack } from '../../../src/analysis/stack.ts';

test.each([
  ['lib/phaser-3.90.0.min.js', { owner: 'engine', engine: 'Phaser' }],
  ['node_modules/matter-js/build/matter.js', { owner: 'engine', engine: 'Matter.js' }],
  ['node_modules/.vite/deps/pixi__js.js', { owner: 'engine', engine: undefined }],
  ['js/three.module.js', { owner: 'engine', engine: 'three.js' }],
  ['src/phaser-game.js', { owner: 'game' }],
  ['src/stats.js', { owner: 'game' }],
  ['scripts/lib/stats.min.js', { owner: 'engine' }],
  ['src/scheduler.js', { owner: 'game' }],
  ['node_modules/next/dist/compiled/scheduler/cjs/scheduler.development.js', { owner: 'engine', engine: 'React' }],
  ['lib/react-dom.production.min.js', { owner: 'engine', engine: 'React' }],
  ['@vite/client', { owner: 'engine', engine: undefined }],
  ['src/matters.js', { owner: 'game' }],
])('%s', (file, owner) => {
  expect(ownerOf(file)).toEqual(owner);
});

test('a stack keeps the frames of the page, and not those of the runtime', () => {
  const stack =
    'Error\n    at x (loop-audit:runtime:1:5)\n    at Game.tick (http://a.test:81/g%20(1).js:7:3)\n    at http://a.test/:2:9';
  expect(parseStack(stack)).toEqual([
    { url: 'http://a.test:81/g%20(1).js', line: 7, column: 3, functionName: 'Game.tick' },
    { url: 'http://a.test/', line: 2, column: 9, functionName: undefined },
  ]);
});

test('an address in the message is no frame, and an awaited caller is one', () => {
  const stack = 'Error: no answer from http://a.test/x.js:1:2\n    at async load (http://a.test/g.js:7:3)';
  expect(parseStack(stack)).toEqual([{ url: 'http://a.test/g.js', line: 7, column: 3, functionName: 'load' }]);
});
