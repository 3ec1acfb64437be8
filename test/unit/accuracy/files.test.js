import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { openCache } from '../../../accuracy/cache.js';
import { readList } from '../../../accuracy/list.js';
import { readOptions } from '../../../accuracy/options.js';
import { requestFor } from '../../../accuracy/record.js';

const games = await readList(readOptions([]).list);
const game = { ...games[0], start: 'key Enter' };

let folder;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'loop-audit-test-'));
});
afterEach(() => rm(folder, { recursive: true }));

test("every game in the project's list has its inputs labelled", () => {
  expect(games.filter(({ inputs }) => !inputs)).toEqual([]);
});

test.each([
  ['a misspelt label', [{ ...game, stall: 'save' }], /stall/],
  ['an unknown gesture', [{ ...game, inputs: [['swipe']] }], /Use a key code/],
  ['an id that is a path', [{ ...game, id: '../a' }], /\.id/],
  ['one id twice', [game, game], /An id repeats/],
])('a list with %s is refused', async (_, list, message) => {
  await writeFile(join(folder, 'list.json'), JSON.stringify(list));
  await expect(readList(join(folder, 'list.json'))).rejects.toThrow(message);
});

test('a recording outlives a new label, but not a new commit or new start steps', async () => {
  const cache = openCache(folder);
  const find = (change) => cache.find(game.id, requestFor({ ...game, ...change }, { guided: true }));
  await cache.keep(game.id, requestFor(game, { guided: true }), { seconds: 4 });
  expect(await find({ timing: 'disputed' })).toEqual({ seconds: 4 });
  expect(await find({ commit: 'f'.repeat(40) })).toBeUndefined();
  expect(await find({ start: 'key Space' })).toBeUndefined();
  await cache.forget(game.id);
  expect(await find({})).toBeUndefined();
});

test('a run of some games keeps the last rows of the others', async () => {
  const cache = openCache(folder);
  await cache.keepRows(['a', 'b'].map((id) => ({ id, reached: false })));
  await cache.keepRows([{ id: 'b', reached: true }]);
  expect([...(await cache.lastRows()).values()].map(({ reached }) => reached)).toEqual([false, true]);
});
