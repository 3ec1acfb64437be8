import { join } from 'node:path';
import { expect, test } from 'vitest';
import { knownFindings, readBaseline, updateBaseline } from '../../../src/run/baseline.ts';
import { faultOf, judged } from '../../support/judged.js';
import { project } from '../../support/project.js';

const fails = { verdict: 'fail', faults: [faultOf()] };
const auditsIn = (baseline, name) => knownFindings(baseline, name).map(({ id }) => id.split('/')[0]);

test('an update drops what was fixed, and keeps what was not measured and other games', async () => {
  const path = join(await project(), 'baseline.json');
  await updateBaseline(path, judged({ stall: fails, leaks: fails, memory: fails }));
  await updateBaseline(path, { ...judged({ input: fails }), name: 'other' });
  await updateBaseline(path, judged({ stall: 'pass', leaks: 'error' }));
  const baseline = await readBaseline(path);
  expect(auditsIn(baseline, 'dist')).toEqual(['leaks', 'memory']);
  expect(auditsIn(baseline, 'other')).toEqual(['input']);
});

test('a report.json serves, also with a byte order mark', async () => {
  const root = await project({ 'report.json': `\ufeff${JSON.stringify(judged({ stall: fails }))}` });
  expect(auditsIn(await readBaseline(join(root, 'report.json')), 'dist')).toEqual(['stall']);
});

test('a missing baseline is refused, and another file is never overwritten', async () => {
  const root = await project({ 'package.json': '{"name":"game"}' });
  await expect(readBaseline(join(root, 'none.json'))).rejects.toThrow('--update-baseline');
  await expect(updateBaseline(join(root, 'package.json'), judged({}))).rejects.toThrow('neither a baseline');
});
