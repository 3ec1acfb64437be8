import { existsSync } from 'node:fs';
import { mkdir, readdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mergeShards } from '../../../src/batch/merge.ts';
import { runBatch } from '../../../src/batch/run-batch.ts';
import { AuditError } from '../../../src/model/errors.ts';
import { project } from '../../support/project.js';

async function week() {
  const folder = await project({ 'a.zip': 'a', 'b/index.html': 'b' });
  const targets = { a: join(folder, 'a.zip'), b: join(folder, 'b'), c: 'https://c.test/', d: 'https://d.test/' };
  /** `troubles` holds, by name, what the runner throws. */
  async function batch({ settings = {}, troubles = {}, out = 'out', ...options } = {}) {
    const audited = [];
    const jobs = Object.entries(targets).map(([name, target]) => ({ name, target, settings }));
    const run = async ({ name }) => {
      audited.push(name);
      if (troubles[name]) throw troubles[name];
      return { name, verdict: 'pass' };
    };
    const defaults = { shard: { index: 1, count: 1 }, concurrency: 1, signal: new AbortController().signal };
    const results = await runBatch(jobs, { ...defaults, out: join(folder, out), run, onResult() {}, ...options });
    return { audited: audited.join(''), verdicts: results.map(({ verdict }) => verdict), results };
  }
  return { folder, batch };
}

test('a finished batch redoes URLs, errors and what has changed', async () => {
  const { folder, batch } = await week();
  expect((await batch({ troubles: { a: new Error('died') } })).verdicts).toEqual(['error', 'pass', 'pass', 'pass']);
  expect((await batch()).audited).toBe('acd');
  expect((await batch()).audited).toBe('cd');
  await writeFile(join(folder, 'a.zip'), 'A');
  await writeFile(join(folder, 'b/index.html'), 'B');
  expect((await batch()).audited).toBe('abcd');
  expect((await batch({ settings: { cycles: 3 } })).audited).toBe('abcd');
  expect((await batch({ settings: { cycles: 3 }, redo: true })).audited).toBe('abcd');
});

test('a full disk stops the batch, which then goes on where it stopped, URLs included', async () => {
  const { batch } = await week();
  const stopped = await batch({ troubles: { d: new AuditError('output', 'The disk is full.') } });
  expect(stopped.results[3].error).toBe('The disk is full. Run the same command again to go on.');
  expect(await batch()).toMatchObject({ audited: 'd', verdicts: ['pass', 'pass', 'pass', 'pass'] });
});

test.runIf(existsSync('/dev/full')).each([
  ['batch-state-1-of-1.json', 'a'],
  ['d/done.json', 'd'],
])('no room for %s is told, and costs no result', async (file, during) => {
  const { folder, batch } = await week();
  const told = [];
  async function run({ name }, gameFolder) {
    await mkdir(gameFolder, { recursive: true });
    // A file is written under this name first, and then renamed.
    if (name === during) await symlink('/dev/full', join(folder, 'out', `${file}.${process.pid}.tmp`));
    return { name, verdict: 'pass' };
  }
  const { verdicts } = await batch({ run, onUnsaved: ({ message }) => told.push(message) });
  expect([verdicts, told]).toEqual([['pass', 'pass', 'pass', 'pass'], [expect.stringContaining('no space left')]]);
});

test("a game's earlier fix is removed with its reports, and other files stay", async () => {
  const { folder, batch } = await week();
  await batch();
  for (const name of ['loop-audit-fix.js', 'mine.js']) await writeFile(join(folder, 'out/c', name), '');
  await batch();
  expect(await readdir(join(folder, 'out/c'))).toEqual(['done.json', 'mine.js']);
});

test('a merge that cannot copy a game says so, and returns every result', async () => {
  const { folder, batch } = await week();
  for (const index of [1, 2]) await batch({ shard: { index, count: 2 } });
  const told = [];
  const results = await mergeShards([join(folder, 'out')], await project({ b: 'a file' }), (error) => told.push(error));
  expect(results.map(({ verdict }) => verdict)).toEqual(['pass', 'pass', 'pass', 'pass']);
  expect(told).toMatchObject([{ code: 'output', message: expect.stringContaining('Cannot write') }]);
});

test('a game that ran out of time beside others is audited again alone, and counted once', async () => {
  const { batch } = await week();
  const ending = (name, verdict, wallMs) => ({ name, verdict, audits: [{ verdict }], cost: { frames: 9, wallMs } });
  const [alone, told] = [[], []];
  const { verdicts } = await batch({
    settings: { timeoutMs: 1000 },
    run: async ({ name }) => ending(name, name === 'a' ? 'pass' : 'error', name === 'c' ? 10 : 1000),
    runAlone: async ({ name }) => ending(name, alone.push(name) === 1 ? 'fail' : 'error', 1000),
    onResult: ({ name }) => told.push(name),
  });
  expect([verdicts, alone, told]).toEqual([
    ['pass', 'fail', 'error', 'error'],
    ['b', 'd'],
    ['a', 'c', 'b', 'd'],
  ]);
});

test('shards share the list out, and merge only when all are there', async () => {
  const { folder, batch } = await week();
  const shards = [];
  for (const index of [1, 2, 3]) shards.push((await batch({ shard: { index, count: 3 }, out: `s${index}` })).audited);
  expect(shards).toEqual(['ad', 'b', 'c']);
  const merge = (...names) =>
    mergeShards(
      names.map((name) => join(folder, name)),
      join(folder, 'all'),
    );
  expect((await merge('s3', 's1', 's2')).map(({ name }) => name)).toEqual(['a', 'b', 'c', 'd']);
  await expect(merge('s1', 's3')).rejects.toThrow('shard 2/3 is missing');
  await batch({ shard: { index: 2, count: 3 }, out: 'cut', troubles: { b: new AuditError('output', 'Full.') } });
  await expect(merge('s1', 'cut', 's3')).rejects.toThrow('did not finish');
  await batch({ shard: { index: 2, count: 2 }, out: 'other' });
  await expect(merge('s1', 'other')).rejects.toThrow('different lists or splits');
});

test.each([
  ['lie under the output folder', '.', 'b/index.html'],
  ['hold the output folder', 'b/levels', 'b/levels/1.json'],
  ['load an installed package', 'out', 'b/node_modules/engine/index.js'],
])('games that %s are audited again only when they change', async (_name, out, file) => {
  const folder = await project({ 'b/index.html': 'b', [file]: 'old' });
  const audited = [];
  const batch = () =>
    runBatch([{ name: 'game', target: join(folder, 'b') }], {
      out: join(folder, out),
      shard: { index: 1, count: 1 },
      concurrency: 1,
      signal: new AbortController().signal,
      run: async ({ name }) => ({ name, verdict: 'pass' }),
      onResult: (_result, wasKept) => audited.push(!wasKept),
    });
  await batch();
  await batch();
  await writeFile(join(folder, file), 'changed');
  await batch();
  expect(audited).toEqual([true, false, true]);
});

test("the user's files in a game's folder outlast a batch and a merge, and are not copied", async () => {
  const { folder, batch } = await week();
  const mine = ['note.txt', 'report.md', 'thumbnail.png'];
  await mkdir(join(folder, 'out/c'), { recursive: true });
  for (const name of mine) await writeFile(join(folder, 'out/c', name), 'mine');
  for (const index of [1, 2]) await batch({ shard: { index, count: 2 } });
  expect(await readdir(join(folder, 'out/c'))).toEqual(['done.json', ...mine]);
  await mergeShards([join(folder, 'out')], join(folder, 'all'));
  expect(await readdir(join(folder, 'all/c'))).toEqual(['done.json']);
  const taken = await project({ 'd/done.json': '["level 1"]' });
  await expect(mergeShards([join(folder, 'out')], taken)).rejects.toThrow('did not write it');
  expect(await readdir(taken)).toEqual(['d']);
});
