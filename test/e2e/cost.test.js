import { randomBytes } from 'node:crypto';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { audit, blamedLine, fixture, kindsOf, outcomeOf } from '../support/cli.js';

const run = async (page, only) =>
  (await audit(fixture(`cost/${page}.html`), '--only', only, '--start', 'wait 100')).audits;

test('frame-budget warns of a slow frame and blames its function', async () => {
  const { verdict, findings, metrics } = (await run('collisions', 'frame-budget'))['frame-budget'];
  expect([verdict, kindsOf({ findings })]).toEqual(['warn', ['over-budget']]);
  expect(blamedLine(findings[0])).toMatch(/function collide|run\(\(dt\)/);
  expect(metrics.drawCalls).toBe(22);
});

test('allocation warns of garbage and blames its function', async () => {
  const { allocation } = await run('garbage', 'allocation');
  expect(outcomeOf(allocation)).toEqual(['warn', 'garbage-per-frame']);
  expect(blamedLine(allocation.findings[0])).toContain('function drifted');
});

test('their sound twins pass, and a game with no server skips offline', async () => {
  expect((await run('collisions-sound', 'frame-budget'))['frame-budget'].verdict).toBe('pass');
  const { allocation, offline } = await run('garbage-sound', 'allocation,offline');
  expect([allocation.verdict, offline.verdict]).toEqual(['pass', 'skipped']);
});

test.each([
  ['slow-server', ['play-waits-on-server'], 'Play does not go on when the server does not answer.'],
  ['lost-score', ['score-not-kept'], 'The score is lost when the server is down or does not answer.'],
  ['server-sound', [], 'Play goes on and the score is stored when POST /api/score fails or hangs.'],
])('offline on %s', async (page, expected, summary) => {
  const { offline } = await run(page, 'offline');
  expect(kindsOf(offline)).toEqual(expected);
  expect(offline.summary).toBe(summary);
});

test.each([
  ['at once', 0, 'warn'],
  ['once play has begun', 2000, 'pass'],
])('weight, with 9 MB of music loaded %s', async (_, delayMs, verdict) => {
  const folder = await mkdtemp(join(tmpdir(), 'loop-audit-weight-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await cp(fixture('cost/game.js'), join(folder, 'game.js'));
  await writeFile(join(folder, 'music.wav'), randomBytes(9e6));
  const loader = `<script>setTimeout(() => fetch('music.wav').then((music) => music.blob()), ${delayMs})</script>`;
  await writeFile(join(folder, 'index.html'), (await readFile(fixture('cost/garbage-sound.html'))) + loader);
  const { weight } = (await audit(folder, '--only', 'weight', '--start', 'wait 100')).audits;
  expect(weight.verdict).toBe(verdict);
  expect(weight.findings.map(({ kind, measured }) => [kind, measured])).toEqual(
    verdict === 'warn' ? [['heavy-start', '9 MB, of which /music.wav is 9 MB']] : [],
  );
});

test('frame-budget does not pass a loop that it cannot time', async () => {
  const { audits } = await audit(fixture('rates/post-message.html'), '--only', 'frame-budget', '--start', 'wait 100');
  expect(audits['frame-budget'].verdict).toBe('inconclusive');
});
