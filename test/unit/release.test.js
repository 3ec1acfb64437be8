import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { runBatch } from '../../src/batch/run-batch.ts';
import { isReplaceable } from '../../src/files/own-files.ts';
import { AUDIT_IDS } from '../../src/model/audit-id.ts';
import { baselineFor, readBaseline } from '../../src/run/baseline/baseline.ts';
import { judge } from '../../src/run/judge/judge.ts';
import { loadRun } from '../../src/run/output/saved-run.ts';
import { enterReleasedBatch, released } from '../support/release.js';

// A batch audits every game again under a new version, which would hide whether its state can be read.
vi.mock('../../package.json', () => ({ default: { version: '0.1.0' } }));

const EXPECTED = JSON.parse(readFileSync(released('expected.json'), 'utf8'));

describe.each(Object.entries(EXPECTED))('the saved run of %s from 0.1.0', (id, expected) => {
  const open = () => loadRun(released(`runs/${id}.json.gz`));

  test('gives the verdict and the findings that it gave', async () => {
    const { verdict, audits } = judge(await open());
    expect(audits).toMatchObject([{ id, verdict: expected.verdict }]);
    expect([verdict, audits[0].findings.map((finding) => finding.id)]).toEqual([expected.verdict, expected.findings]);
  });

  test('has every finding accepted by the baseline from 0.1.0', async () => {
    const [run, path] = [await open(), released('baseline.json')];
    const baseline = baselineFor(await readBaseline(path), path, run);
    const { verdict, audits } = judge(run, baseline);
    expect(audits[0].findings.filter(({ accepted }) => accepted)).toHaveLength(expected.findings.length);
    expect(verdict).toBe(expected.withBaseline);
  });
});

test('the saved runs are of audits that still exist', () => {
  expect(AUDIT_IDS).toEqual(expect.arrayContaining(Object.keys(EXPECTED)));
});

test('a batch that 0.1.0 left half-finished goes on where it stopped', async () => {
  await enterReleasedBatch();
  const { settings } = JSON.parse(gunzipSync(readFileSync('out/rocks/run.json.gz')));
  const formats = ['html', 'json', 'junit', 'sarif', 'markdown'];
  const jobs = ['rocks', 'snake', 'tennis'].map((name) => ({ target: `games/${name}`, name, settings, formats }));
  const finished = ['rocks', 'snake'].map((name) => JSON.parse(readFileSync(`out/${name}/done.json`, 'utf8')).result);
  const results = await runBatch(jobs, {
    out: 'out',
    shard: { index: 1, count: 1 },
    concurrency: 1,
    signal: new AbortController().signal,
    run: async ({ name }) => ({ name, verdict: 'warn' }),
    onResult() {},
  });
  expect(results).toMatchObject([...finished, { name: 'tennis', verdict: 'warn' }]);
  expect(results.map(({ verdict }) => verdict)).toEqual(['fail', 'pass', 'warn']);
});

test('every file of that batch is known as ours', async () => {
  await enterReleasedBatch();
  const files = readdirSync('out', { recursive: true }).filter((path) => path.includes('.'));
  expect(files).toHaveLength(24);
  for (const file of files) expect([file, await isReplaceable(`out/${file}`)]).toEqual([file, true]);
});
