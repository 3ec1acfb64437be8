import { existsSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import type { Command } from 'commander';
import { findConfig } from '../config/config.ts';
import { configText, type Draft } from '../config/config-text.ts';
import { writeWhole } from '../files/files.ts';
import { AuditError } from '../model/errors.ts';
import type { Settings } from '../model/settings.ts';
import { formatSteps } from '../model/step-text.ts';
import type { Trace } from '../model/trace.ts';
import { oneLine } from '../report/plain-text.ts';
import { startServer } from '../run/dev-server.ts';
import { findGames, type GameOnHub, isSurelyHub, pickGames } from '../run/hub.ts';
import { makePlan } from '../run/plan.ts';
import { record } from '../run/record/record.ts';
import type { RecordOptions } from '../run/record/record-options.ts';
import { redact } from '../run/redact.ts';
import { redactTarget } from '../target/hide-secrets.ts';
import { parseTarget } from '../target/parse-target.ts';
import { addAuditOptions, FLAGS } from './flags.ts';
import { interruptSignal } from './interrupt.ts';
import { readFlags, typedFlags } from './invocation.ts';
import { showProgress } from './progress.ts';

const startOf = ({ recordings: { gameplay }, settings }: Trace): string | undefined =>
  formatSteps(gameplay && gameplay.state !== 'not-reached' ? gameplay.start : (settings.start ?? [])) || undefined;

/** A hub's games, or the way into the target's one game. */
async function look(
  target: string,
  settings: Settings,
  options: RecordOptions,
  names?: string[],
): Promise<GameOnHub[] | Trace> {
  const isAsked = settings.allGames || !!names;
  const games = isAsked || !(settings.start || settings.mount) ? await findGames(target, settings, options) : [];
  if (!Array.isArray(games)) {
    if (isAsked) throw new AuditError('target', games.error ?? '');
  } else if (isAsked ? games.length > 0 : await isSurelyHub(target, games, options)) return pickGames(games, names);
  if (names) throw new AuditError('usage', '--games needs a hub, and no list of games was found at the target.');
  const trace = redact(await record(target, settings, ['gameplay'], options));
  const failure = trace.error ?? trace.failures.gameplay;
  if (failure) throw new AuditError('target', failure);
  return trace;
}

function forHub(target: string, games: GameOnHub[], { allGames: _, mount: _steps, ...typed }: Draft) {
  const targets = games.map(({ name, settings }) => ({ target, name, mount: formatSteps(settings.mount ?? []) }));
  return {
    draft: { targets, ...typed },
    outcome: `It has a target for each game: ${games.map(({ name }) => name).join(', ')}.`,
  };
}

function forGame(target: string, trace: Trace, typed: Draft) {
  const start = startOf(trace);
  const outcome =
    trace.recordings.gameplay?.state === 'not-reached'
      ? 'Gameplay was not reached: add the steps that lead to it, as in start: "click #play; key Space".'
      : `Steps to gameplay: ${start ?? 'none needed'}.`;
  return { draft: { targets: [target], ...typed, start }, outcome };
}

/** A config file's paths start from its own folder, and are written for every system. */
const seenFrom = (configPath: string, path: string): string =>
  relative(dirname(configPath), path).replaceAll(sep, '/') || '.';

function withPathsFrom(configPath: string, draft: Draft): Draft {
  const { out, baseline, recording, profile } = draft;
  return {
    ...draft,
    out: out && seenFrom(configPath, out),
    baseline: baseline && seenFrom(configPath, baseline),
    recording: recording && seenFrom(configPath, recording),
    profile: profile && existsSync(profile) ? seenFrom(configPath, profile) : profile,
  };
}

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
  const progress = showProgress(redactTarget(target));
  const options = { ...recordOptions, signal, onProgress: progress.update };
  const found = await look(target, settings, options, command.opts().games).finally(() => {
    progress.stop();
    return server?.stop();
  });

  // A config file is committed.
  const shown = redactTarget(target);
  const listed = place.kind === 'url' ? shown : seenFrom(path, shown);
  // A browser's path belongs to one machine, not to the project.
  const {
    config: _file,
    server: _command,
    browser: _path,
    games: _names,
    threshold,
    level,
    ...flags
  } = typedFlags(command);
  const typed = {
    server: wanted && { ...wanted, url: redactTarget(wanted.url) },
    ...flags,
    thresholds: threshold,
    levels: level,
  } as Draft;
  const { draft, outcome } = Array.isArray(found) ? forHub(listed, found, typed) : forGame(listed, found, typed);
  await writeWhole(path, configText(path, withPathsFrom(path, draft)));
  const caution =
    shown === target ? '' : "The target's secret is left out. Add it there from an environment variable.\n";
  process.stdout.write(
    `Wrote ${path}. ${oneLine(outcome)}\n${caution}Run loop-audit to audit the ${Array.isArray(found) ? 'games' : 'game'}.\n`,
  );
}

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description('Find the steps into a game, or into each game of a hub, and write a config file with them')
    .argument('[target]', 'The game or hub', '.')
    .option('--server <command>', 'The command that serves the target, such as "npm run dev"')
    .option('--config <file>', 'The file to write (default: loop-audit.config.ts beside a tsconfig.json, else .js)')
    .action((target) => init(target, command));
  const Output = FLAGS.Output.filter(({ flags }) => /^--(out|format) /.test(flags));
  addAuditOptions(command, { ...FLAGS, Output });
}
