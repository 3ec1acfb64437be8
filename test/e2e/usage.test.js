import { execFileSync } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { cli, ROOT } from '../support/cli.js';
import { jsonProblems } from '../support/formats.js';
import { traceOf } from '../support/judged.js';
import { project } from '../support/project.js';

const FILES = {
  'typo.json': '{ "cycels": 3 }',
  'newer/run.json.gz': gzipSync('{ "formatVersion": 99 }'),
  'settings/run.json.gz': gzipSync(JSON.stringify({ ...traceOf(), settings: {} })),
  'play/run.json.gz': gzipSync(JSON.stringify(traceOf({}, { recordings: { gameplay: {} } }))),
  'cut/run.json.gz': gzipSync('{ "formatVersion": 1 }').subarray(0, 20),
};

test.each([
  [[], 'Give a game to audit'],
  [['game', '--rate', '60'], 'Did you mean --rates?'],
  [['game', '--only', 'leak'], '--only: "leak" is unknown. Did you mean "leaks"?'],
  [['game', '--rates', '60,fast'], '--rates: Give display rates'],
  [['game', '--rates', '60'], 'at least two'],
  [['game', '--start', 'jump'], '--start: Cannot read the step "jump"'],
  [['game', '--only', 'stall', '--skip', 'stall'], 'No audit is left'],
  [['game', '--threshold', 'stall.nothing=1'], '--threshold stall: Unknown key "nothing"'],
  [['game', '--config', 'typo.json'], 'Did you mean "cycles"?'],
  [['game', '--out', 'typo.json/out'], 'Cannot write to'],
  [['report', 'newer'], 'newer than this loop-audit'],
  [['report', 'cut'], 'damaged'],
  [['report', 'settings'], 'damaged'],
  [['report', 'play'], 'damaged'],
  [['batch', './game', '--out', '.'], "the game's own folder"],
  [['game', '--only', 'portal'], 'Add --profile'],
  [['batch', 'game', '--only', 'portal'], 'Add --profile'],
])('%j is wrong usage: one line, exit 2, and JSON when asked', async (args, message) => {
  const { code, stdout, stderr } = await cli([...args, '--json'], { cwd: await project(FILES) });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(message)]);
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'error', error: expect.stringContaining(message) });
  expect(jsonProblems(stdout)).toEqual([]);
  expect(code).toBe(2);
});

test('the schemas and the reference tables match the code', () => {
  expect(() => execFileSync(process.execPath, ['scripts/reference.js', '--check'], { cwd: ROOT })).not.toThrow();
});

test("a config file's targets each get a result and a folder, also when they do not load", async () => {
  const cwd = await project({ 'loop-audit.config.json': '{ "targets": ["./a/dist", "./b/dist"], "out": "out" }' });
  const { code, stdout } = await cli(['--json'], { cwd });
  expect(JSON.parse(stdout).results).toMatchObject([
    { target: './a/dist', verdict: 'error' },
    { target: './b/dist', verdict: 'error' },
  ]);
  expect(await readdir(join(cwd, 'out'))).toEqual(['dist', 'dist-2']);
  expect(code).toBe(3);
});

test('games of one name that are audited one at a time each keep a folder', async () => {
  const cwd = await project();
  for (const target of ['./a/dist', './b/dist', './a/dist/']) await cli([target], { cwd });
  const targetIn = async (name) => JSON.parse(await readFile(join(cwd, 'reports', name, 'report.json'))).target;
  expect(await Promise.all((await readdir(join(cwd, 'reports'))).map(targetIn))).toEqual(['./a/dist/', './b/dist']);
});

test('a command that is killed has no exit code for a test to mistake', async () => {
  await expect(cli(['batch'], { cwd: await project(), timeout: 50, killSignal: 'SIGKILL' })).rejects.toMatchObject({
    signal: 'SIGKILL',
  });
});
