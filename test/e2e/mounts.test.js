import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { audit, cli, fixture } from '../support/cli.js';
import { BUTTONS, blames } from '../support/lifecycle.js';
import { project } from '../support/project.js';

const LEAKS = ['--only', 'leaks', '--cycles', '4'];
/** A round of exits.html ends after 8 s. */
const PAST_GAME_OVER = ['--play', '8500'];
const BRIEF = ['--play', '700'];
const START = ['--start', 'click #pelaa'];
const WHEEL_LEAK = [['listener-leak', 'fail', expect.stringContaining("addEventListener('wheel'")]];

const leaksOf = async (query, ...args) =>
  (await audit(fixture(`lifecycle/exits.html?${query}`), ...LEAKS, ...START, ...args)).audits.leaks;

describe('an unmount', () => {
  test.each([
    ['a dialog covers the exit', 'exit=dialog'],
    ['the game-over screen hides the game and has the only exit', 'exit=ending'],
  ])('is done when %s', async (_, query) => {
    expect(await leaksOf(query, ...PAST_GAME_OVER)).toMatchObject({
      verdict: 'pass',
      metrics: { cycles: 4, mount: 'click #pelaa', unmount: 'click #poistu' },
    });
  });

  test('past a dialog still shows a leak', async () => {
    expect(blames(await leaksOf('exit=dialog&faults=listener', ...PAST_GAME_OVER))).toEqual(WHEEL_LEAK);
  });

  test.each([
    ['a dialog cannot be closed', 'exit=locked', PAST_GAME_OVER, 'still mounted'],
    [
      'its steps do nothing',
      'exit=dialog',
      ['--mount', 'click #pelaa', '--unmount', 'click #mykista'],
      'still on show',
    ],
  ])('is not judged when %s', async (_, query, args, reason) => {
    expect(await leaksOf(query, ...args)).toMatchObject({
      verdict: 'inconclusive',
      findings: [],
      summary: expect.stringContaining(reason),
    });
  });

  test('may hide the canvas and keep it', async () => {
    expect(blames(await leaksOf('exit=kept&faults=listener', ...BRIEF))).toEqual(WHEEL_LEAK);
    expect((await leaksOf('exit=kept', ...BRIEF)).verdict).toBe('pass');
  });

  test('may be drawn in the canvas, behind a pause icon', async () => {
    const leaks = await leaksOf('exit=drawn&faults=listener', ...BRIEF);
    expect(blames(leaks)).toEqual(WHEEL_LEAK);
    expect(leaks.metrics.unmount).toMatch(/^click 0\.49\d*,0\.0\d+; click 0\.2\d+,0\.3\d+$/);
    expect((await leaksOf('exit=drawn', ...BRIEF)).verdict).toBe('pass');
  });
});

describe('a cycle', () => {
  const leaksInRounds = async (query, ...args) =>
    (await audit(fixture(`lifecycle/rounds.html?${query}`), ...LEAKS, ...BUTTONS, ...args)).audits.leaks;

  test('restarts a lost round, and so finds what only a second round leaks', async () => {
    expect(blames(await leaksInRounds('faults=listener'))).toEqual([
      ['listener-leak', 'fail', expect.stringContaining("addEventListener('resize'")],
    ]);
    expect((await leaksInRounds('')).verdict).toBe('pass');
  });

  test('makes no restart that reloads the page', async () => {
    expect(await leaksInRounds('restart=reload')).toMatchObject({ verdict: 'pass', metrics: { cycles: 4 } });
  });

  test('that the time limit leaves out is told, and is no pass', async () => {
    expect(await leaksInRounds('', '--cycles', '1000', '--timeout', '30s')).toMatchObject({
      verdict: 'inconclusive',
      summary: expect.stringMatching(/after \d+ of 1000 cycles\. Raise --timeout/),
    });
  });
});

test('a game whose link opens nothing stays on the list', async () => {
  const { stdout } = await cli([fixture('lifecycle/menus.html?menu=links'), '--list-games', '--json', '--local-only']);
  expect(JSON.parse(stdout).games.map(({ name }) => name)).toEqual(['tidy-cat', 'messy-dog', 'lost-bird']);
});

test.each([
  ['select', /^select .* "Choose"$/],
  ['dropdown', /^click #chooser; click button\[data-game="Messy Dog"\]$/],
])('the games of a %s are audited, and one is not blamed for the other', async (menu, tidyExit) => {
  const args = ['--all-games', '--local-only', '--json', '--out', await project(), ...LEAKS, ...BRIEF];
  const { results } = JSON.parse((await cli([fixture(`lifecycle/menus.html?menu=${menu}`), ...args])).stdout);
  expect(results.map(({ name, audits: [leaks] }) => [name, leaks.verdict, blames(leaks)])).toEqual([
    ['tidy-cat', 'pass', []],
    ['messy-dog', 'fail', [['interval-leak', 'fail', expect.stringContaining('setInterval')]]],
  ]);
  expect(results[0].audits[0].metrics.unmount).toMatch(tidyExit);
});

describe('a hub whose cards each link twice, and all say "Play"', () => {
  const hub = fixture('lifecycle/menus.html?menu=cards');
  const OPTIONS = ['--local-only', ...LEAKS, ...BRIEF];

  test('lists each game once, by its title, and audits nothing', async () => {
    const cwd = await project();
    const { code, stdout } = await cli([hub, '--list-games', '--json', ...OPTIONS], { cwd });
    expect(
      JSON.parse(stdout)
        .games.map(({ name, title }) => [name, title])
        .sort(),
    ).toEqual([
      ['messy-dog', 'Messy Dog'],
      ['tidy-cat', 'Tidy Cat'],
    ]);
    expect([code, await readdir(cwd)]).toEqual([0, []]);
  });

  test('gets a target for each game from init, with a folder and a baseline entry of its own', async () => {
    const cwd = await project();
    expect((await cli(['init', hub, ...OPTIONS], { cwd })).code).toBe(0);
    await cli(['--baseline', 'known.json', '--update-baseline'], { cwd });
    expect((await readdir(join(cwd, 'reports'))).sort()).toEqual(['messy-dog', 'tidy-cat']);
    const { results } = JSON.parse(await readFile(join(cwd, 'known.json'), 'utf8'));
    expect(Object.fromEntries(results.map(({ name, audits }) => [name, audits.length]))).toEqual({
      'messy-dog': 1,
      'tidy-cat': 0,
    });

    // The second "Play" button is the messy game's.
    const former = [{ name: 'play-2', audits: results.find(({ name }) => name === 'messy-dog').audits }];
    await writeFile(join(cwd, 'old.json'), JSON.stringify({ schemaVersion: 1, results: former }));
    const args = [hub, '--no-config', '--games', 'mess*', '--baseline', 'old.json', '--json', ...OPTIONS];
    const { code, stdout } = await cli(args, { cwd });
    expect([code, JSON.parse(stdout).results.map(({ name }) => name)]).toEqual([0, ['messy-dog']]);

    const mistyped = await cli(['--games', 'cat'], { cwd });
    expect([mistyped.code, mistyped.stderr]).toEqual([2, expect.stringContaining('no game is called "cat"')]);
  });
});
