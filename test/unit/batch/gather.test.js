import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { gatherRows } from '../../../src/batch/gather.ts';
import { project } from '../../support/project.js';

async function gather(files, ...inputs) {
  const folder = await project(Object.fromEntries(files.map((file) => (Array.isArray(file) ? file : [file, '']))));
  const rows = await gatherRows(
    inputs.map((input) => join(folder, input)),
    join(folder, 'reports/week'),
  );
  return rows.map(({ target }) => relative(folder, target));
}

test('a folder gives each submission, also those that cannot be opened, and no report', async () => {
  const files = ['10.zip', '2.ZIP', 'b/index.html', 'c.rar', 'd/game.exe', 'notes.pdf', '.DS_Store', 'reports/week/x'];
  expect(await gather(files, '.')).toEqual(['2.ZIP', '10.zip', 'b', 'c.rar', 'd']);
});

test('a folder with an index page, or among several, is one game', async () => {
  expect(await gather(['a/index.html', 'a/levels.zip'], 'a')).toEqual(['a']);
  expect(await gather(['a/play.html', 'b/dist/index.html'], 'a', 'b')).toEqual(['a', 'b']);
});

test("a list's paths start from its folder", async () => {
  const files = [['week/list.txt', 'zips\\a.zip\nzips/a.zip/play.html'], 'week/zips/a.zip'];
  expect(await gather(files, 'week/list.txt')).toEqual(['week/zips/a.zip', 'week/zips/a.zip/play.html']);
});
