import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { collectRows } from '../../../src/batch/collect-rows.ts';
import { ENCODINGS } from '../../support/encodings.js';
import { project } from '../../support/project.js';

async function gather(files, ...inputs) {
  const folder = await project(Object.fromEntries(files.map((file) => (Array.isArray(file) ? file : [file, '']))));
  const rows = await collectRows(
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

test('a game is not left out for holding the output folder', async () => {
  expect(await gather(['a/index.html', 'reports/index.html'], '.')).toEqual(['a', 'reports']);
});

test.each(ENCODINGS)('a list in %s is read', async (_name, encode) => {
  const files = [['list.csv', encode('url,name\r\nCafé’s €.zip,Größe\r\n')], 'Café’s €.zip'];
  expect(await gather(files, 'list.csv')).toEqual(['Café’s €.zip']);
});

test('a path is found with its accents composed or not', async () => {
  expect(await gather([['list.txt', 'Cafe\u0301.zip'], 'Café.zip'], 'list.txt')).toEqual(['Café.zip']);
});

test('a spreadsheet that was not saved as text is refused', async () => {
  await expect(gather([['list.xlsx', 'PK\x03\x04\0\0']], 'list.xlsx')).rejects.toThrow('is not text');
});

test('reports among the games are not taken for games', async () => {
  const ours = ['batch-state-1-of-1.json', 'index.html', 'a/run.json.gz', 'a/report.html'];
  expect(await gather(['a.zip', 'b/index.html', ...ours], '.')).toEqual(['a.zip', 'b']);
});
