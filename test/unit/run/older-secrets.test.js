import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { fingerprintOf } from '../../../src/batch/fingerprint.ts';
import { writeDone, writeState } from '../../../src/batch/folder.ts';
import { runBatch } from '../../../src/batch/run-batch.ts';
import { addressOf } from '../../../src/run/baseline/address.ts';
import { baselineFor, readBaseline, updateBaseline } from '../../../src/run/baseline/baseline.ts';
import { judge } from '../../../src/run/judge/judge.ts';
import { loadRun, saveRun } from '../../../src/run/output/saved-run.ts';
import { redact } from '../../../src/run/redact.ts';
import { targetName } from '../../../src/target/parse-target.ts';
import { PLAYING, traceOf } from '../../support/judged.js';
import { enter, project } from '../../support/project.js';

const SECRET = `hush-${'a1'.repeat(120)}`;
const TARGET = `https://a.test/game;jsessionid=hush-session?level=2&jwt=${SECRET}`;
const PATH = 'baseline.json';

function traceThrowing(message) {
  const requests = [{ url: 'https://a.test/hush-session.png', type: 'Image', outcome: 'loaded', status: 404 }];
  const pageErrors = { errors: [{ message, count: 1 }], requests, origin: 'https://a.test' };
  return traceOf(
    { only: ['errors'] },
    { target: TARGET, recordings: { gameplay: { ...PLAYING, start: [] }, pageErrors } },
  );
}

const OLD = traceThrowing(`Uncaught bad login ${SECRET} in level two`);
const GAME = { name: targetName(TARGET), target: TARGET };

async function acceptedOf(trace) {
  const baseline = baselineFor(await readBaseline(PATH), PATH, GAME);
  const { audits } = judge({ ...redact(trace), name: GAME.name }, baseline);
  return audits[0].findings.map(({ accepted }) => !!accepted);
}

test.each([
  ['its name', { name: 'a.test-game-jsessionid-hush-session' }],
  ['its address', { name: 'other', address: '//a.test/game;jsessionid=hush-session?8fc18b45' }],
])('a baseline that has a secret in %s and its findings still accepts them', async (_how, known) => {
  enter(await project({ [PATH]: JSON.stringify({ results: [{ ...known, audits: judge(OLD).audits }] }) }));
  expect(await acceptedOf(OLD)).toEqual([true, true]);
  expect(await acceptedOf(traceThrowing(`Uncaught no save ${SECRET}`))).toEqual([false, true]);
  await updateBaseline(PATH, GAME, { audits: [] });
  expect(await readFile(PATH, 'utf8')).not.toContain('hush');
  expect(await acceptedOf(OLD)).toEqual([true, true]);
});

test('a renewed token is the same game, and another unknown value is not', () => {
  expect(addressOf('a.test/?level=2&jwt=one')).toBe(addressOf('a.test/?level=2&jwt=two'));
  const [one, other] = ['a1', 'b2'].map((part) => `a.test/?p=${part.repeat(12)}`);
  expect(addressOf(one)).not.toBe(addressOf(other));
  expect(addressOf(redact({ target: one }).target)).toBe(addressOf(one));
});

test('an older saved run opens without its secrets', async () => {
  enter(await project());
  await saveRun(OLD, '.');
  expect(JSON.stringify(await loadRun('run.json.gz'))).not.toContain('hush');
});

test('an older batch keeps its finished games, and does not repeat their secrets', async () => {
  enter(await project());
  const [job, shard] = [
    { name: 'game', target: TARGET, settings: {} },
    { index: 1, count: 1 },
  ];
  const round = randomUUID();
  await writeState('out', { round, shard, games: [{ target: TARGET, name: 'game' }], finished: false });
  await writeDone('out/game', { round, fingerprint: await fingerprintOf(job, 'out', round), result: judge(OLD) });
  const { signal } = new AbortController();
  const results = await runBatch([job], { out: 'out', shard, concurrency: 1, signal, onResult() {} });
  expect(results).toMatchObject([{ verdict: 'warn' }]);
  expect(JSON.stringify(results) + (await readFile('out/batch-state-1-of-1.json'))).not.toContain('hush');
});
