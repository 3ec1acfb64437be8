import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { audit } from '../../dist/index.js';
import { isReplaceable } from '../../src/files/own-files.ts';
import { RUNTIME_URL } from '../../src/model/page-api.ts';
import { cli } from '../support/cli.js';
import { traceOf } from '../support/judged.js';
import { project } from '../support/project.js';

const GAMES = {
  'games/rocks/index.html': '<canvas></canvas>',
  'saved/run.json.gz': gzipSync(JSON.stringify(traceOf({}, { fix: { script: '', audits: [] } }))),
};
const BATCH = ['batch', 'games'];

test.each([
  ['index.html', BATCH],
  ['results.csv', BATCH],
  ['batch-state-1-of-1.json', BATCH],
  ['rocks/thumbnail.png', BATCH],
  ['rocks/note.txt', BATCH],
  ['results.json', ['batch', '--merge', 'saved']],
  ['report.json', ['games/rocks']],
  ['run.json.gz', ['games/rocks']],
  ['loop-audit-fix.js', ['games/rocks', '--try-fix']],
  ['leaks.heapsnapshot', ['games/rocks', '--heap-snapshot']],
  ['loop-audit-fix.js', ['report', 'saved']],
])("the user's %s stops %j before anything is written", async (file, args) => {
  const cwd = await project({ ...GAMES, [file]: '{ "mine": true }' });
  const before = await readdir(cwd, { recursive: true });
  const { code, stderr } = await cli([...args, '--out', '.'], { cwd });
  expect([code, stderr]).toEqual([
    2,
    expect.stringContaining(`${join(file)}: it exists, and loop-audit did not write it`),
  ]);
  expect([await readdir(cwd, { recursive: true }), await readFile(join(cwd, file), 'utf8')]).toEqual([
    before,
    '{ "mine": true }',
  ]);
});

test('the API refuses too', async () => {
  const out = await project({ 'report.html': '<h1>Sales</h1>' });
  await expect(audit('game', { out })).rejects.toMatchObject({ code: 'usage' });
});

test.each([[['games/missing']], [['batch', 'games/missing', '--no-sandbox']]])(
  '%j replaces its own files of every format',
  async (args) => {
    const cwd = await project();
    const run = () => cli([...args, '--out', '.', '--format', 'html,json,junit,sarif,markdown'], { cwd });
    await run();
    const { code, stderr } = await run();
    expect([code, stderr]).toEqual([3, expect.not.stringContaining('Cannot write')]);
  },
);

test('a heap snapshot is ours if our runtime is in it, and a fix script by its first line', async () => {
  const folder = await project({ 'loop-audit-fix.js': '// Written by loop-audit --try-fix. Load it before' });
  await writeFile(join(folder, 'leaks.heapsnapshot'), `${' '.repeat(2 ** 16 - 5)}"${RUNTIME_URL}"`);
  for (const name of await readdir(folder)) expect(await isReplaceable(join(folder, name))).toBe(true);
});
