import { existsSync } from 'node:fs';
import { chmod, mkdir, readdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/project.js';
import { launch, until } from '../support/running.js';
import { gamePage, site } from '../support/site.js';
import { CHEAP, readOut } from '../support/week.js';

const HOARD = 'for (const kept = []; ; ) kept.push(new Array(1e6).fill(0.5));';
const later = (code) => gamePage(`<script>setTimeout(() => { ${code} }, 50)</script>`);

async function start(target, args = [], files = {}) {
  return launch([target, ...CHEAP, '--json', ...args], { cwd: await project(files) });
}

async function expectError(run, message) {
  const { code, stdout } = await run.ended;
  const result = JSON.parse(stdout);
  expect([code, result.error ?? result.audits.at(-1).summary]).toEqual([3, expect.stringMatching(message)]);
  await run.expectNothingLeft();
  return result;
}

/** An audit that waits for its server, so that a test can step in while it runs. */
async function heldAudit() {
  const game = await site({ '/': () => {} });
  const run = await start(game.url);
  await until(() => game.seen.length > 0);
  return run;
}

/** An audit that has finished `portal`, and waits for its server in `frame-budget`. */
async function halfDoneAudit() {
  // Only that audit's session leaves the canvas unprobed, and it starts when every other session has ended.
  const hold = `<script>if (String(context.translate).includes('translate() { [native')) {
    const request = new XMLHttpRequest(); request.open('GET', '/held', false); request.send();
  }</script>`;
  const game = await site({ '/': gamePage(hold), '/held': () => {} });
  const args = [game.url, '--only', 'frame-budget,portal', '--start', 'wait 100', '--local-only', '--json'];
  const run = launch(args, { cwd: await project() });
  await until(() => game.seen.includes('GET /held') || run.stdout);
  return run;
}

async function expectHalfDone(run, message) {
  const { code, stdout } = await run.ended;
  expect([code, JSON.parse(stdout).audits]).toMatchObject([
    3,
    [
      { id: 'frame-budget', verdict: 'error', summary: expect.stringMatching(message) },
      { id: 'portal', verdict: 'skipped' },
    ],
  ]);
  await run.expectNothingLeft();
}

test('in a batch, a page that misbehaves costs only its own row', async () => {
  const pages = {
    'heap.html': later(HOARD),
    'reloads.html': '<script>location.reload()</script>',
    'noisy.html': later(`
      for (let line = 0; line < 20000; line++) console.log('x'.repeat(200));
      alert('a'); confirm('b'); prompt('c'); open(location.href); print();
      onbeforeunload = (event) => event.preventDefault();
      const gl = document.createElement('canvas').getContext('webgl');
      gl.getExtension('WEBGL_lose_context').loseContext();
      setInterval(() => gl.drawArrays(gl.POINTS, 0, 1), 16);`),
  };
  const run = await launch(['batch', ...Object.keys(pages), ...CHEAP, '--json'], { cwd: await project(pages) }).ended;
  expect(JSON.parse(run.stdout).results.map(({ verdict, audits }) => `${verdict}: ${audits[0].summary}`)).toEqual([
    expect.stringMatching(/^error: .*memory/),
    expect.stringMatching(/^error: .*reloads/),
    expect.stringMatching(/^pass/),
  ]);
  expect(run.code).toBe(3);
  await run.expectNothingLeft();
});

test('a page that hangs ends at the time limit, which names the hang', async () => {
  await expectError(await start('hangs.html', ['--timeout', '10s'], { 'hangs.html': later('for (;;);') }), /hung/);
});

test('a server that stalls ends at the time limit, which names the server', async () => {
  const game = await site({ '/': () => {} });
  await expectError(await start(game.url, ['--timeout', '10s']), /did not answer/);
});

test.runIf(process.platform === 'linux')(
  'a browser that is killed in mid-run is named, and finished audits stay',
  async () => {
    const run = await halfDoneAudit();
    const browser = run
      .processes()
      .filter(({ command }) => /--remote-debugging-pipe/.test(command) && !/--type=/.test(command));
    process.kill(browser.at(-1).pid, 'SIGKILL');
    await expectHalfDone(run, /browser ended/);
  },
);

test('Ctrl-C ends the audit with a report', async () => {
  const run = await heldAudit();
  run.child.kill('SIGINT');
  await expectError(run, /interrupted/);
});

test('Ctrl-C leaves finished audits their verdicts', async () => {
  const run = await halfDoneAudit();
  run.child.kill('SIGINT');
  await expectHalfDone(run, /interrupted/);
});

test('Ctrl-C while a hub is listed keeps earlier targets in the result, and the reports of later ones', async () => {
  const hub = await site({ '/': () => {} });
  const earlier = JSON.stringify({ schemaVersion: 1, target: 'last.html', name: 'last' }, null, 2);
  const cwd = await project({
    'loop-audit.config.json': JSON.stringify({ targets: ['cut.zip', hub.url, 'last.html'] }),
    'cut.zip': 'PK',
    'last.html': gamePage(),
    'out/last/report.json': earlier,
  });
  const run = launch([...CHEAP, '--all-games', '--json'], { cwd });
  await until(() => hub.seen.length > 0);
  run.child.kill('SIGINT');
  const { code, stdout } = await run.ended;
  expect([code, ...JSON.parse(stdout).results.map(({ error }) => error)]).toEqual([
    3,
    expect.stringContaining('Cannot unpack'),
    'The audit was interrupted.',
    'The audit was interrupted.',
  ]);
  expect(await readOut(cwd, 'last/report.json')).toBe(earlier);
  await run.expectNothingLeft();
});

test.skipIf(process.platform === 'win32')('Ctrl-C while the config loads leaves no file beside it', async () => {
  const config = "console.error('loading'); await new Promise(() => setInterval(() => {}, 1000));";
  const cwd = await project({ 'loop-audit.config.js': config });
  const run = launch(['--json'], { cwd });
  await until(() => run.stderr.includes('loading'));
  run.child.kill('SIGINT');
  await expectError(run, /interrupted/);
  expect(await readdir(cwd)).toEqual(['loop-audit.config.js']);
});

test.runIf(process.platform === 'linux').each([
  ['the time limit', ['game.html', '--timeout', '500ms'], /did not start within the time limit/],
  ['the time limit of a batch', ['batch', 'game.html', '--timeout', '500ms'], /did not start within the time limit/],
  ['Ctrl-C', ['game.html'], /interrupted/],
])('a browser that never answers ends at %s', async (cause, args, message) => {
  const cwd = await project({ mute: '#!/bin/sh\nsleep 600\n', 'game.html': gamePage() });
  await chmod(join(cwd, 'mute'), 0o755);
  const run = launch([...args, ...CHEAP, '--json', '--browser', './mute', '--no-sandbox'], { cwd });
  if (cause === 'Ctrl-C') {
    await until(() => run.processes().some(({ command }) => command.startsWith('sleep')));
    run.child.kill('SIGINT');
  }
  await expectError(run, message);
});

test('a hub that is not listed in time is one error among the results', async () => {
  const hub = await site({ '/': () => {} });
  const { code, stdout } = await (await start(hub.url, ['--all-games', '--timeout', '500ms'])).ended;
  expect([code, JSON.parse(stdout).results]).toMatchObject([3, [{ error: expect.stringContaining('time limit') }]]);
});

test.runIf(existsSync('/dev/full'))('a full disk is named, and the result is still printed', async () => {
  const cwd = await project();
  const held = [];
  const game = await site({ '/': (_request, response) => held.push(response) });
  const run = launch(
    [
      game.url,
      '--only',
      'errors',
      '--start',
      'wait 100',
      '--local-only',
      '--out',
      'out',
      '--json',
      '--baseline',
      'known.json',
      '--update-baseline',
    ],
    { cwd },
  );
  await until(() => held.length > 0);
  // A file is written under this name first, and then renamed.
  await symlink('/dev/full', join(cwd, `known.json.${run.child.pid}.tmp`));
  game.routes['/'] = gamePage();
  for (const response of held) response.writeHead(200, { 'content-type': 'text/html' }).end(gamePage());
  const { code, stdout, stderr } = await run.ended;
  expect([code, stderr]).toEqual([3, expect.stringMatching(/Cannot write known\.json .*no space left/)]);
  expect(JSON.parse(stdout).audits).toMatchObject([{ id: 'errors', verdict: 'pass' }]);
  expect(await readdir(cwd)).toEqual(['out']);
  await run.expectNothingLeft();
});

test('a report that cannot be written is named, and the result is still printed', async () => {
  const cwd = await project({ 'game.html': gamePage() });
  await mkdir(join(cwd, 'out/report.json'), { recursive: true });
  const run = await launch(['game.html', ...CHEAP, '--json'], { cwd }).ended;
  expect([run.code, run.stderr]).toEqual([3, expect.stringMatching(/Cannot write out.report\.json/)]);
  expect(JSON.parse(run.stdout).audits).toMatchObject([{ id: 'portal', verdict: 'pass' }]);
  await run.expectNothingLeft();
});

test('a crash in one audit leaves the finished ones their verdicts', async () => {
  const page = gamePage(`<script>document.onvisibilitychange = () => { ${HOARD} }</script>`);
  const args = ['game.html', '--only', 'stall,weight', '--start', 'wait 100', '--local-only', '--json'];
  const { code, stdout } = await launch(args, { cwd: await project({ 'game.html': page }) }).ended;
  expect(code).toBe(3);
  expect(JSON.parse(stdout).audits).toMatchObject([
    { id: 'stall', verdict: 'error', summary: expect.stringContaining('memory') },
    { id: 'weight', verdict: 'pass' },
  ]);
});
