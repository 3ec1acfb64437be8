import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Command } from 'commander';
import { expect, onTestFinished, test } from 'vitest';
import { planBatch } from '../../../src/batch/plan-batch.ts';
import { addAuditOptions, FLAGS } from '../../../src/cli/flags.ts';
import { readInvocation } from '../../../src/cli/invocation.ts';
import { jobsFor } from '../../../src/config/jobs.ts';
import { DEFAULT_SETTINGS } from '../../../src/model/settings.ts';
import { developerCommand, reproduceCommand } from '../../../src/run/judge/reproduce.ts';
import { loadRun, runFileAt, saveRun } from '../../../src/run/output/saved-run.ts';
import { makePlan } from '../../../src/run/plan.ts';
import { faultOf, judged, traceOf } from '../../support/judged.js';
import { project } from '../../support/project.js';

test('gives only what differs from the defaults', () => {
  const settings = { ...DEFAULT_SETTINGS, rates: [60, 144], localOnly: true, thresholds: { stall: { stepMs: 9 } } };
  expect(reproduceCommand('dist', 'stall', settings)).toBe(
    'loop-audit dist --only stall --rates "60,144" --local-only --threshold stall.stepMs=9',
  );
});

test('a shell reads the target and the steps back as they were', () => {
  const target = `it's $(echo a) \`echo b\` "c" *; d`;
  const command = reproduceCommand(target, 'stall', { ...DEFAULT_SETTINGS, start: [{ kind: 'click', at: '#play' }] });
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' });
  expect(words.trimEnd().split('\n')).toEqual(['loop-audit', target, '--only', 'stall', '--start', 'click #play']);
});

test.each([
  [['--no-config'], 'loop-audit dist --only stall --no-config'],
  [['--config', 'ci/log in.json'], 'loop-audit dist --only stall --config "ci/log in.json"'],
  [[], 'loop-audit dist --only stall'],
])('after %j, an audit, its saved run and a batch give: %s', async (args, expected) => {
  const login = '{ "cookies": { "session": "secret" } }';
  const root = await project({ 'ci/log in.json': login, 'loop-audit.config.json': login });
  const cwd = process.cwd();
  process.chdir(root);
  onTestFinished(() => process.chdir(cwd));
  const command = new Command();
  addAuditOptions(command, FLAGS);
  const { config, flags } = await readInvocation(command.parse(args, { from: 'user' }));

  const audit = await makePlan(jobsFor(config, flags, 'dist')[0].options);
  await saveRun(traceOf(audit.settings), root);
  const report = await makePlan({}, (await loadRun(runFileAt(root))).settings);
  const batch = await planBatch([{ target: 'dist', options: {} }], config, flags, join(root, 'out'));

  for (const { settings } of [audit, report, batch.jobs[0]]) {
    const { audits } = judged({ stall: { verdict: 'fail', faults: [faultOf()] } }, settings);
    expect(audits[0].findings[0].reproduce).toBe(expected);
  }
});

async function settingsAfter(args) {
  const command = new Command();
  addAuditOptions(command, FLAGS);
  const { flags } = await readInvocation(command.parse(args, { from: 'user' }));
  return (await makePlan(flags)).settings;
}

const wordsOf = (line) =>
  execFileSync('sh', ['-c', `printf '%s\\n' ${line}`], { encoding: 'utf8' })
    .trimEnd()
    .split('\n');

test.each([
  ['weight', '--strict'],
  ['weight', '--level weight=fail --threshold weight.bytesBeforePlay=5'],
  ['portal', "--profile yandex --strict --start 'click #play' --threshold weight.bytesBeforePlay=5 --viewport 400x300"],
])("a finding's and a note's command fail %s again after %s", async (id, typed) => {
  const settings = await settingsAfter(wordsOf(typed));
  const warning = { [id]: { verdict: 'warn', faults: [faultOf({ level: 'warn' })] } };
  const [{ reproduce }] = judged(warning, settings).audits[0].findings;
  for (const line of [reproduce, developerCommand([id], settings).replace('<its folder or URL>', 'dist')]) {
    const again = await settingsAfter(wordsOf(line).slice(2));
    expect(again).toEqual({ ...settings, only: [id] });
    expect(judged(warning, again).verdict).toBe('fail');
  }
});

test("a note's command names no folder of this machine, and a game called report is no command", () => {
  const settings = { ...DEFAULT_SETTINGS, configFile: '/qa/config.js', profile: { name: '/qa/rules.json' } };
  expect(developerCommand(['portal'], settings)).toBe(
    'loop-audit <its folder or URL> --only portal --profile ./rules.json',
  );
  expect(reproduceCommand('report', 'stall', DEFAULT_SETTINGS)).toBe('loop-audit ./report --only stall');
});

test("a recording of play is named again, in a note's command without its folder", () => {
  const settings = { ...DEFAULT_SETTINGS, recording: { file: '/qa/play.json' } };
  expect(reproduceCommand('dist', 'stall', settings)).toBe('loop-audit dist --only stall --recording /qa/play.json');
  expect(developerCommand(['stall'], settings)).toMatch(/ --recording \.\/play\.json$/);
});
