import { spawnSync } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished, test } from 'vitest';
import { launchHost } from '../../src/browser/launch.ts';
import { BIN, cli } from '../support/cli.js';
import { junitProblems } from '../support/formats.js';
import { launch, until } from '../support/running.js';
import { gamePage, site } from '../support/site.js';
import { CHEAP, readOut, verdictsOf, week } from '../support/week.js';

test('a folder of submissions gives a table, reports, notes and an index that sorts and filters', async () => {
  const cwd = await week();
  const run = await launch(['batch', 'week', ...CHEAP], { cwd }).ended;
  expect(run.code).toBe(1);
  expect(run.stdout).toMatch(/cut .* error .* Cannot unpack week.cut\.zip[\s\S]*3 games: 1 fail, 1 error, 1 pass/);
  expect(verdictsOf(JSON.parse(await readOut(cwd, 'results.json')))).toEqual([
    'cut error',
    'good pass',
    'wrong-case fail',
  ]);
  expect(await junitProblems(await readOut(cwd, 'results.xml'))).toEqual([]);
  const [, , failed] = parse(await readOut(cwd, 'results.csv'), { bom: true, columns: true });
  expect(await readOut(cwd, failed.note)).toMatch(/Measured: Hero\.png \(the file is hero\.png\)[\s\S]*How to fix it/);
  await run.expectNothingLeft();
  const [noted] = /(?<=<its folder or URL> ).*/.exec(await readOut(cwd, failed.note));
  const { reproduce } = JSON.parse(await readOut(cwd, 'wrong-case/report.json')).audits[0].findings[0];
  expect(reproduce).toBe(`loop-audit "week/wrong case" ${noted}`);
  const again = reproduce.replace('loop-audit', '"$0" "$1"');
  expect(spawnSync('sh', ['-c', again, process.execPath, BIN], { cwd }).status).toBe(1);

  const host = await launchHost({ sandbox: 'off' });
  onTestFinished(host.close);
  const page = await host.browser.newPage();
  await page.goto(pathToFileURL(join(cwd, 'out/index.html')).href);
  const shown = () => page.$$eval('tbody tr:not([hidden])', (rows) => rows.map((row) => row.dataset.verdict));
  await page.waitForFunction(() => document.querySelector('tbody img').naturalWidth > 0);
  await page.click('th:nth-child(3) button');
  expect(await shown()).toEqual(['fail', 'error', 'pass']);
  await page.type('input', 'letter case');
  expect(await shown()).toEqual(['fail']);
  await Promise.all([page.waitForNavigation(), page.click('tbody a')]);
  expect(await page.$eval('body', (body) => body.textContent)).toContain('Hero.png');
});

test('a batch that is killed half-way ends with every game exactly once, and no game sees storage', async () => {
  const mark =
    "<script>if (localStorage.by && localStorage.by !== location.search) fetch('/shared'); localStorage.by = location.search</script>";
  const games = await site({ '/a': gamePage(mark), '/b': () => {} });
  const cwd = await week({
    'list.csv': `Week 12;\n\nName;URL\nFirst;${games.url}/a?1\nHeld;${games.url}/b\nLast;${games.url}/a?2\n`,
  });
  const args = ['batch', 'list.csv', ...CHEAP, '--json'];
  const killed = launch([...args, '--concurrency', '1'], { cwd });
  await until(() => games.seen.includes('GET /b'));
  killed.child.kill('SIGKILL');
  await killed.expectNothingLeft();

  games.routes['/b'] = gamePage();
  const { results } = JSON.parse((await cli(args, { cwd })).stdout);
  expect(results.map(({ name, error }) => error ?? name)).toEqual(['First', 'Held', 'Last']);
  expect(games.seen.filter((seen) => /\/a|shared/.test(seen))).toEqual(['GET /a?1', 'GET /a?2']);
});

test('Ctrl-C in a batch reports the games that had ended, and so does a report that cannot be written', async () => {
  const held = [];
  const games = await site({ '/': (_request, response) => held.push(response) });
  const cwd = await week({ 'list.csv': `name,target\nfirst,week/wrong case\nheld,${games.url}\nlast,week/good.zip\n` });
  const args = ['batch', 'list.csv', ...CHEAP, '--json', '--concurrency', '1'];
  const stopped = launch(args, { cwd });
  await until(() => held.length > 0);
  stopped.child.kill('SIGINT');
  const interrupted = JSON.parse((await stopped.ended).stdout);
  expect([stopped.code, ...verdictsOf(interrupted)]).toEqual([1, 'first fail', 'held error', 'last error']);
  expect(interrupted.results[1].error).toMatch(/interrupted.*Run the same command again/);
  await stopped.expectNothingLeft();

  held.length = 0;
  const resumed = launch(args, { cwd });
  await until(() => held.length > 0);
  await mkdir(join(cwd, 'out/held/report.json'), { recursive: true });
  games.routes['/'] = gamePage();
  for (const response of held) response.writeHead(200, { 'content-type': 'text/html' }).end(gamePage());
  const { stdout, stderr } = await resumed.ended;
  expect(verdictsOf(JSON.parse(stdout))).toEqual(['first fail', 'held inconclusive', 'last error']);
  expect(stderr).toMatch(/first: fail \(kept[\s\S]*Cannot write out.held.report\.json/);
});

test('shards of a list on stdin merge into one result', async () => {
  const cwd = await week();
  const shard = (part) => {
    const { child, ended } = launch(['batch', ...CHEAP, '--shard', `${part}/2`, '--out', `s${part}`], {
      cwd,
    });
    child.stdin.end('week/good.zip\nweek/cut.zip\n');
    return ended;
  };
  expect((await Promise.all([1, 2].map(shard))).map(({ code }) => code)).toEqual([0, 3]);
  const merged = await cli(['batch', '--merge', 's2', 's1', '--out', 'out', '--json'], { cwd });
  expect([merged.code, verdictsOf(JSON.parse(merged.stdout))]).toEqual([3, ['good pass', 'cut error']]);
  expect(await readOut(cwd, 'good/report.html')).toContain('good');
});

test('a bad row stops the batch before it starts, and names its line', async () => {
  const cwd = await week({ 'list.csv': 'target,start\nweek/good.zip,\nweek/cut.zip,jump\n' });
  const { code, stderr } = await cli(['batch', 'list.csv'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/list\.csv, line 3, start: Cannot read the step "jump"/)]);
});

test("a list's row on loopback reaches no other port", async () => {
  const other = await site({ '/level.json': '{}' });
  const game = await site({ '/': gamePage(`<script>fetch('${other.url}/level.json').catch(() => {})</script>`) });
  const cwd = await week({ 'list.txt': game.url });
  await cli(['batch', 'list.txt', '--only', 'errors', '--start', 'wait 100'], { cwd });
  expect([game.seen.includes('GET /'), other.connections]).toEqual([true, 0]);
});
