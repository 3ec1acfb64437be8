import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/project.js';
import { launch, until } from '../support/running.js';
import { gamePage, site } from '../support/site.js';
import { CHEAP } from '../support/week.js';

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
  await expectError(await start('hangs.html', ['--timeout', '6s'], { 'hangs.html': later('for (;;);') }), /hung/);
});

test('a server that stalls ends at the time limit, which names the server', async () => {
  const game = await site({ '/': () => {} });
  await expectError(await start(game.url, ['--timeout', '6s']), /did not answer/);
});

test.runIf(process.platform === 'linux')('a browser that is killed in mid-run is named', async () => {
  const run = await heldAudit();
  const browser = run
    .processes()
    .filter(({ command }) => /--remote-debugging-pipe/.test(command) && !/--type=/.test(command));
  process.kill(browser.at(-1).pid, 'SIGKILL');
  await expectError(run, /browser ended/);
});

test('Ctrl-C ends the audit with a report', async () => {
  const run = await heldAudit();
  run.child.kill('SIGINT');
  await expectError(run, /interrupted/);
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
