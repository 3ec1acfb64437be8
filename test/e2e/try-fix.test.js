import { execFileSync } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { bundle } from '../support/bundle.js';
import { cli, fixture } from '../support/cli.js';
import { project } from '../support/project.js';
import { reportingSite } from '../support/reporting-site.js';
import { onTrueDisplay } from '../support/true-display.js';

async function tryFix(page, ...more) {
  const out = await project();
  const narrow = ['--only', 'refresh-rate,stall', '--rates', '60,144', '--start', 'wait 100', '--format', 'json'];
  const { code, stdout } = await cli([
    resolve(fixture(''), page),
    '--try-fix',
    '--local-only',
    '--out',
    out,
    ...narrow,
    ...more,
  ]);
  const read = (name) => readFile(join(out, name), 'utf8');
  return { code, stdout, files: await readdir(out), read, result: JSON.parse(await read('report.json')) };
}

test('a per-frame game gets a script that holds it to 60 frames, also on a true 144 Hz display', async () => {
  const { code, stdout, result, read } = await tryFix('platformer/per-frame.html');
  expect(code).toBe(1);
  expect(stdout).toContain('<script src="loop-audit-fix.js"></script>');
  expect(result.fix.audits[0]).toMatchObject({
    before: expect.stringMatching(/^fail/),
    after: expect.stringMatching(/^pass/),
  });
  expect(result.fix.cost).toMatch(/^No frames above 60/);
  expect(result.patch.audits[0].after).toMatch(/^pass/);
  expect(result.patch.diff).toContain('+  if (stepsDue === 0) { requestAnimationFrame(frame); return; }');

  // Chromium has frame control on Linux and Windows only.
  if (process.platform === 'darwin') return;
  const counter = 'window.frames60 = 0; (function count() { frames60++; requestAnimationFrame(count); })();';
  const script = `() => { ${await read('loop-audit-fix.js')} ${counter} }`;
  const url = `${(await reportingSite('platformer')).origin}/per-frame.html`;
  const frames = await onTrueDisplay(url, 144, script, async (display) => {
    await display.show(100);
    const before = await display.read('frames60');
    await display.show(1000);
    return (await display.read('frames60')) - before;
  });
  expect(Math.abs(frames - 60)).toBeLessThanOrEqual(1);
});

test('an unclamped game gets its gaps bounded, and keeps its frame rate and its Date', async () => {
  const { result, read } = await tryFix('platformer/unclamped.html');
  expect(result.fix.audits[1]).toMatchObject({ id: 'stall', after: expect.stringMatching(/^pass/) });
  expect(result.fix.cost).not.toMatch(/above 60|Date/);
  expect(await read('loop-audit-fix.patch')).toContain('+  owedMs += Math.min(nowMs - (previousMs ?? nowMs), 100);');
});

test('Date is changed for a game that nothing less will cure', async () => {
  expect((await tryFix('timing/timer-jump.html')).result.fix.cost).toContain('Date falls behind');
});

test('a bundled game gets a patch of its own source, which git applies', async () => {
  const { folder, remove } = await bundle('engines/pixi');
  const { result, read } = await tryFix(join(folder, 'faulty.html'), '--start', 'wait 1000');
  execFileSync('git', ['apply'], { cwd: folder, input: await read('loop-audit-fix.patch') });
  const patched = await readFile(join(folder, 'game.js'), 'utf8');
  await remove();
  expect(result.audits[0].findings[0]).toMatchObject({
    kind: 'per-frame',
    certainty: 'proven',
    source: { file: 'faulty.js' },
  });
  expect(patched).toContain('if (stepsDue === 0) return;');
});

test('nothing is offered where the second audit fails', async () => {
  const { result, files } = await tryFix('timing/second-loop.html');
  expect(result.fix).toBeUndefined();
  expect(files.filter((name) => name.startsWith('loop-audit-fix'))).toEqual([]);
  expect(result.notes).toContainEqual(expect.stringContaining('with a drop-in script, stall gave fail'));
});
