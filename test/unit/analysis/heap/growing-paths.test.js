import { execFileSync } from 'node:child_process';
import { createReadStream, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'heap-snapshot-toolkit';
import { beforeAll, expect, test } from 'vitest';
import { findGrowingPaths } from '../../../../src/analysis/heap/growing-paths.ts';
import { takeInventory } from '../../../../src/analysis/heap/inventory.ts';
import { RetainerPath } from '../../../../src/analysis/heap/retainer-path.ts';

const ROUNDS = 4;
const ITEM_BYTES = 8000;
const PROGRAM = `
import { writeHeapSnapshot } from 'node:v8';
const numbers = () => Array.from({ length: ${ITEM_BYTES / 8} }, Math.random);
class Replay { data = numbers(); }
class Link { constructor(next) { this.next = next; this.data = numbers(); } }

const game = { history: [], byName: {}, current: null, chain: null };
export const byId = new Map();
const callbacks = new Set();
const extras = new WeakMap();
const keys = [];
const weak = [];
const recent = new Map();
let rounds = 0;

function round() {
  rounds++;
  game.history.push(new Replay());
  game.byName['level ' + rounds] = new Replay();
  game.current = Array.from({ length: 50 }, () => new Replay());
  game.chain = new Link(game.chain);
  byId.set(rounds, new Replay());
  const scene = new Replay();
  callbacks.add(function onResize() { return scene; });
  keys.push({});
  extras.set(keys.at(-1), new Replay());
  weak.push(new WeakRef(new Replay()));
  recent.set(rounds % 2, new Replay());
}
globalThis.round = round;
// Let go between the snapshots, and larger than all the piles.
globalThis.intro = new Uint8Array(1e6);

for (const name of ['before', 'after']) {
  for (let count = 0; count < ${ROUNDS}; count++) round();
  await new Promise((resolve) => setTimeout(resolve));
  writeHeapSnapshot(name);
  globalThis.intro = null;
}`;

let growingPaths;
const pileAt = (...names) => growingPaths.find(({ path }) => names.every((name, index) => path[index]?.name === name));

beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'loop-audit-heap-'));
  try {
    writeFileSync(join(folder, 'game.mjs'), PROGRAM);
    execFileSync(process.execPath, ['game.mjs'], { cwd: folder });
    const root = new RetainerPath('root', '');
    const read = async (name) => takeInventory(await parse(createReadStream(join(folder, name), 'utf8')), root);
    growingPaths = findGrowingPaths(root, await read('before'), await read('after'), ROUNDS, ITEM_BYTES / 2);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test.each([
  ['an array', ['game', 'history'], 'Replay'],
  ['a dictionary', ['game', 'byName'], 'Replay'],
  ['a linked list', ['game', 'chain'], 'Link'],
  ['an exported map', ['byId'], 'Replay'],
  ['a set of closures', ['callbacks'], 'Function'],
  ["a weak map's keys", ['keys'], 'Object'],
])('finds what %s holds, by its variable', (_, names, className) => {
  const growing = pileAt(...names);
  expect(growing.className).toBe(className);
  expect(growing.bytesPerRound / ITEM_BYTES).toBeCloseTo(1, 1);
});

test('points to the callback that piles up', () => {
  expect(pileAt('callbacks').callback).toMatchObject({ functionName: 'onResize', line: 24 });
});

test('what is replaced, bounded or weakly held is no pile', () => {
  expect(growingPaths).toHaveLength(6);
});
