import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { baselineFor, knownFindings, readBaseline, updateBaseline } from '../../../src/run/baseline/baseline.ts';
import { ENCODINGS } from '../../support/encodings.js';
import { faultOf, judged } from '../../support/judged.js';
import { enter, project } from '../../support/project.js';

const fails = { verdict: 'fail', faults: [faultOf()] };
const DIST = { name: 'dist', target: 'dist' };
const auditsIn = (baseline, name) => knownFindings(baseline, name).map(({ id }) => id.split('/')[0]);

test('an update drops what was fixed, and keeps what was not measured and other games', async () => {
  const path = join(await project(), 'baseline.json');
  await updateBaseline(path, DIST, judged({ stall: fails, leaks: fails, memory: fails }));
  await updateBaseline(path, { name: 'other', target: 'other' }, judged({ input: fails }));
  await updateBaseline(path, DIST, judged({ stall: 'pass', leaks: 'error' }));
  const baseline = await readBaseline(path);
  expect(auditsIn(baseline, 'dist')).toEqual(['leaks', 'memory']);
  expect(auditsIn(baseline, 'other')).toEqual(['input']);
});

test('each finding is written with its file and entity, for review', async () => {
  const path = join(await project(), 'baseline.json');
  await updateBaseline(path, DIST, judged({ stall: fails }));
  await updateBaseline(path, DIST, judged({ input: fails }));
  const { results } = JSON.parse(await readFile(path, 'utf8'));
  const reviewable = { findings: [{ file: 'src/game.ts', entity: 'player' }] };
  expect(results[0].audits).toMatchObject([reviewable, reviewable]);
});

test.each(ENCODINGS)('a report.json in %s serves', async (_name, encode) => {
  const root = await project({ 'report.json': encode(JSON.stringify(judged({ stall: fails }))) });
  expect(auditsIn(await readBaseline(join(root, 'report.json')), 'dist')).toEqual(['stall']);
});

test('a missing baseline is refused, and another file is never overwritten', async () => {
  const root = await project({ 'package.json': '{"name":"game"}' });
  await expect(readBaseline(join(root, 'none.json'))).rejects.toThrow('--update-baseline');
  await expect(updateBaseline(join(root, 'package.json'), DIST, judged({}))).rejects.toThrow('neither a baseline');
});

describe('games of one name', () => {
  const PATH = 'ci/baseline.json';
  const FILES = { 'a/dist/index.html': '', 'b/dist/index.html': '' };
  const accept = (target, judgements, more) =>
    updateBaseline(PATH, { name: 'dist', target, ...more }, judged(judgements));
  async function acceptedFor(target, name = 'dist', more = { isAlone: true }) {
    return auditsIn(baselineFor(await readBaseline(PATH), PATH, { name, target, ...more }), name);
  }

  test.each([
    ['a/dist', 'b/dist', './a/dist/index.html'],
    ['a/dist?game=1', 'a/dist?game=2', 'a/dist/?v=8&game=1'],
    ['localhost:81/?game=1&token=x', 'localhost:81/?game=2&token=x', 'http://localhost:81?game=1&token=y'],
  ])('%s and %s each have an entry', async (first, second, firstAgain) => {
    enter(await project(FILES));
    await accept(first, { stall: fails });
    expect(await acceptedFor(second)).toEqual([]);
    await accept(second, { input: fails });
    expect([await acceptedFor(firstAgain), await acceptedFor(second, 'dist-2')]).toEqual([['stall'], ['input']]);
  });

  test('an entry with no address serves both, and outlasts the update of one', async () => {
    enter(await project({ ...FILES, [PATH]: JSON.stringify({ results: [judged({ stall: fails })] }) }));
    await accept('b/dist', { stall: 'pass' });
    expect([await acceptedFor('a/dist'), await acceptedFor('b/dist')]).toEqual([['stall'], []]);
  });

  test('a baseline of one game serves a lone game of another name, and no other game of a hub', async () => {
    enter(await project(FILES));
    await accept('a/dist', { stall: fails }, { name: 'snake', isPart: true });
    expect(await acceptedFor('https://preview-7.test/', 'preview-7.test')).toEqual(['stall']);
    expect(await acceptedFor('a/dist', 'snake', { isPart: true })).toEqual(['stall']);
    expect(await acceptedFor('a/dist', 'rocks', { isPart: true })).toEqual([]);
  });
});
