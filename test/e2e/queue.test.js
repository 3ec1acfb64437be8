import { spawn } from 'node:child_process';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { cli } from '../support/cli.js';
import { freePort, project } from '../support/project.js';
import { launch, until } from '../support/running.js';
import { gamePage, site } from '../support/site.js';
import { CHEAP, readOut, verdictsOf, week } from '../support/week.js';

async function startRedis() {
  const port = await freePort();
  const server = spawn('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', ''], { cwd: await project() });
  onTestFinished(() => server.kill('SIGKILL'));
  await new Promise((resolve, reject) => {
    server.on('error', reject).stdout.on('data', (text) => /Ready to accept/.test(text) && resolve());
  });
  return `redis://127.0.0.1:${port}`;
}

test("two workers, one of them killed, end with every game once and its reports on the batch's disk", async () => {
  const queue = await startRedis();
  const games = await site({ '/': () => {} });
  const cwd = await week();
  const worker = async () => launch(['worker', '--queue', queue, '--concurrency', '1'], { cwd: await project() });
  const doomed = await worker();
  const batch = launch(['batch', games.url, 'week', ...CHEAP, '--queue', queue, '--json'], { cwd });
  await until(() => games.seen.length > 0);
  doomed.child.kill('SIGKILL');
  games.routes['/'] = gamePage();
  const survivor = await worker();

  const { code, stdout } = await batch.ended;
  const merged = JSON.parse(stdout);
  expect(verdictsOf(merged).slice(1)).toEqual(['cut error', 'good pass', 'wrong-case fail']);
  expect([code, merged.results[0].target, merged.results[0].error]).toEqual([1, games.url, undefined]);
  expect(merged.results[1].error).toMatch(/^Cannot unpack week.cut\.zip/);
  expect(await readOut(cwd, 'wrong-case/note.txt')).toContain('Hero.png');

  const redis = new Redis(queue);
  onTestFinished(() => redis.disconnect());
  expect(await redis.keys('loop-audit:*')).toEqual([]);
  survivor.child.kill('SIGTERM');
  expect((await survivor.ended).code).toBe(0);
  await Promise.all([batch, survivor].map((run) => run.expectNothingLeft()));
});

test('a queue that is not there is named at once, without its password', async () => {
  const address = `redis://:hunter2@127.0.0.1:${await freePort()}`;
  const { code, stderr } = await cli(['batch', 'week', '--queue', address], { cwd: await week() });
  expect([code, stderr]).toEqual([3, expect.stringMatching(/^loop-audit: Cannot use the Redis server at 127.*\n$/)]);
  expect(stderr).not.toContain('hunter2');
});

test('a server that does not start ends a batch that has opened its queue', async () => {
  const server = { command: 'exit 1', url: `http://127.0.0.1:${await freePort()}` };
  const cwd = await project({ 'loop-audit.config.json': JSON.stringify({ server }) });
  const { code, stderr } = await launch(['batch', server.url, '--queue', await startRedis()], { cwd }).ended;
  expect([code, stderr]).toEqual([3, expect.stringContaining('"exit 1" ended before')]);
});
