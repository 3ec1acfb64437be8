import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { blamedLine, cli, fixture } from '../support/cli.js';
import { desktop } from '../support/desktop.js';
import { project } from '../support/project.js';

const onLinux = test.runIf(process.platform === 'linux');
/** Pixels of the panel. */
const PANEL = { hz144: [155, 89], hide: [140, 219], mount: [161, 284], finish: [140, -25] };
const click = ['sleep', 0.2, 'click', 1, 'sleep', 0.2];

async function open() {
  const screen = await desktop();
  onTestFinished(screen.close);
  return { ...screen, cwd: await project() };
}

const inputsIn = async (file) =>
  JSON.parse(await readFile(file, 'utf8')).inputs.map((line) => line.replace(/^\S+ /, ''));

onLinux('a fault behind a typed code and a drag is named at its line when the window is closed', async () => {
  const { play, xdotool, cwd } = await open();
  const { to, ended } = await play('^Levels', [fixture('recording/levels.html'), '--only', 'refresh-rate'], {
    cwd,
  });
  await xdotool(...to(80, 472), ...click, 'type', 'plugh\n');
  await xdotool(
    ...to(136, 147),
    'sleep',
    0.3,
    'mousedown',
    1,
    'sleep',
    0.2,
    ...to(650, 290),
    'sleep',
    0.2,
    'mouseup',
    1,
  );
  await xdotool('sleep', 1.5, 'key', 'ctrl+w');
  const { code, stdout } = await ended;
  const { audits, notes } = JSON.parse(stdout);
  expect(blamedLine(audits[0].findings[0])).toContain('boss.x += 2 * boss.way');
  expect(notes).toContainEqual(expect.stringContaining('to exactly the same end'));
  expect(code).toBe(1);
  expect(await inputsIn(join(cwd, 'levels.recording.json'))).toEqual(
    expect.arrayContaining(['press left 80,472 #code', 'keydown KeyP', 'press left 136,147', 'release left 650,290']),
  );
});

onLinux('sound plays, the panel works without taking input, and no password is saved', async () => {
  const { play, xdotool, windowOf, cwd } = await open();
  const args = [fixture('recording/lobby.html'), '--only', 'weight', '--recording', 'lobby.json'];
  const { to, toPanel, ended } = await play('^Lobby', args, { cwd });
  const titled = (title) => windowOf(`^Lobby ${title} - `);
  await xdotool(...to(50, 20), ...click, 'type', 'swordfish\n');
  await titled('sound');
  await xdotool(...toPanel(...PANEL.hz144), ...click, 'key', 'k');
  await titled('sound key');
  await xdotool(...toPanel(...PANEL.mount), ...click, ...to(50, 20), ...click, ...toPanel(...PANEL.hide), ...click);
  await titled('sound key hidden');
  await xdotool(...toPanel(...PANEL.finish), ...click);
  const { stdout } = await ended;
  expect(JSON.parse(stdout).notes).toContainEqual(expect.stringContaining('to exactly the same end'));
  const inputs = (await inputsIn(join(cwd, 'lobby.json'))).filter((input) => !/^(point|release|keyup)/.test(input));
  expect(inputs).toEqual([
    'rate 60',
    'press left 50,20 #password',
    'password',
    'keydown Enter',
    'rate 144',
    'keydown KeyK',
    'mark mount',
    'press left 50,20 #toggle',
    'tab hidden',
    'tab visible',
  ]);
});

onLinux('--headed shows an audit in a window', async () => {
  const { env, windowOf, cwd } = await open();
  const run = cli([fixture('platformer/per-frame.html'), '--headed', '--only', 'errors', '--json'], { env, cwd });
  expect(await windowOf('^Platformer')).toMatch(/^\d+/);
  expect(JSON.parse((await run).stdout).verdict).toBe('pass');
});

onLinux.each([
  [['play', 'game'], '--recording'],
  [['game', '--headed'], 'Leave --headed out'],
])('with no display, %j says so and names another way', async (args, advice) => {
  const { code, stderr } = await cli(args, { env: { PATH: process.env.PATH }, cwd: await project() });
  expect(stderr).toMatch(/^loop-audit: There is no display/);
  expect(stderr).toContain(advice);
  expect(code).toBe(2);
});

test('play replaces no file', async () => {
  const cwd = await project({ 'boss.json': 'mine' });
  const { code, stderr } = await cli(['play', '.', '--recording', 'boss.json'], { cwd, env: { DISPLAY: ':none' } });
  expect([code, stderr]).toEqual([2, expect.stringContaining('boss.json exists')]);
});
