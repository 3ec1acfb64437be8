import { existsSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import type { Command } from 'commander';
import { AuditError } from '../model/errors.ts';
import { formatSteps } from '../model/step-text.ts';
import type { Trace } from '../model/trace.ts';
import { oneLine } from '../report/plain-text.ts';
import { findConfig } from '../run/config.ts';
import { configText, type Draft } from '../run/config-text.ts';
import { startServer } from '../run/dev-server.ts';
import { writeWhole } from '../run/files.ts';
import { makePlan } from '../run/plan.ts';
import { record } from '../run/record.ts';
import { redact } from '../run/redact.ts';
import { parseTarget } from '../target/parse-target.ts';
import { addAuditOptions, FLAGS } from './flags.ts';
import { interruptSignal } from './interrupt.ts';
import { readFlags, typedFlags } from './invocation.ts';
import { showProgress } from './progress.ts';

const startOf = ({ recordings: { gameplay }, settings }: Trace): string | undefined =>
  formatSteps(gameplay && gameplay.state !== 'not-reached' ? gameplay.start : (settings.start ?? [])) || undefined;

async function init(target: string, command: Command): Promise<void> {
  const { config, server: serverCommand } = command.opts<{ config?: string; server?: string }>();
  const path = config ?? findConfig() ?? `loop-audit.config.${existsSync('tsconfig.json') ? 'ts' : 'js'}`;
  if (existsSync(path))
    throw new AuditError('usage', `${path} exists already. Edit it, or remove it and run init again.`);
  const { settings, recordOptions } = await makePlan(readFlags(command));
  const place = parseTarget(target);
  if (serverCommand && place.kind !== 'url') throw new AuditError('usage', '--server needs a URL as the target.');
  const wanted = serverCommand && place.kind === 'url' ? { command: serverCommand, url: place.url } : undefined;

  const signal = interruptSignal();
  const server = wanted && (await startServer({ ...wanted, cwd: dirname(path) }, signal));
  const progress = showProgress(target);
  const options = { ...recordOptions, signal, onProgress: progress.update };
  const trace = redact(
    await record(target, settings, ['gameplay'], options).finally(() => {
      progress.stop();
      return server?.stop();
    }),
  );
  const failure = trace.error ?? trace.failures.gameplay;
  if (failure) throw new AuditError('target', failure);

  const start = startOf(trace);
  const listed = place.kind === 'url' ? trace.target : relative(dirname(path), target) || '.';
  // A browser's path belongs to one machine, not to the project.
  const { config: _file, server: _command, browser: _path, threshold, level, ...flags } = typedFlags(command);
  const typed = { ...flags, thresholds: threshold, levels: level } as Draft;
  await writeWhole(path, configText(path, { targets: [listed], server: wanted, ...typed, start }));
  const outcome =
    trace.recordings.gameplay?.state === 'not-reached'
      ? 'Gameplay was not reached: add the steps that lead to it, as in start: "click #play; key Space".'
      : `Steps to gameplay: ${start ?? 'none needed'}.`;
  process.stdout.write(`Wrote ${path}. ${oneLine(outcome)}\nRun loop-audit to audit the game.\n`);
}

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description('Find the steps into a game and write a config file with them')
    .argument('[target]', 'The game', '.')
    .option('--server <command>', 'The command that serves the target, such as "npm run dev"')
    .option('--config <file>', 'The file to write (default: loop-audit.config.ts beside a tsconfig.json, else .js)')
    .action((target) => init(target, command));
  addAuditOptions(command, { ...FLAGS, Output: [] });
}
