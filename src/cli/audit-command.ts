import { join } from 'node:path';
import type { Command } from 'commander';
import { unaudited } from '../batch/folder.ts';
import { AuditError, hasCode, messageOf } from '../model/errors.ts';
import type { Trace } from '../model/trace.ts';
import { addressOf } from '../run/address.ts';
import { requireUpdatable, updateBaseline } from '../run/baseline.ts';
import { startServer } from '../run/dev-server.ts';
import { requireWritable } from '../run/files.ts';
import { findGames, type GameOnHub } from '../run/hub.ts';
import { type Job, jobsFor, serverFor } from '../run/jobs.ts';
import { judge } from '../run/judge.ts';
import { nameGiver } from '../run/name-giver.ts';
import { outputFiles } from '../run/output-files.ts';
import { writeOutputs } from '../run/outputs.ts';
import { requireReplaceable } from '../run/own-files.ts';
import { makePlan, type Plan } from '../run/plan.ts';
import { recordGame } from '../run/record-game.ts';
import { folderGiver } from '../run/report-folder.ts';
import { targetName } from '../target/parse-target.ts';
import { conclude, keep, show, type Written } from './conclude.ts';
import { interruptSignal } from './interrupt.ts';
import { readInvocation } from './invocation.ts';
import { showProgress } from './progress.ts';
import { tell } from './tell.ts';

interface Game {
  target: string;
  name: string;
  title?: string;
  /** One of several games at one target. */
  isPart: boolean;
  folder: string;
  plan: Plan;
  known?: GameOnHub['known'];
  /** For a hub that could not be listed: another try would take the time limit again. */
  failed?: Trace;
  /** The baseline file that this game's findings go into. */
  acceptInto?: string;
}

async function requireFolder({ folder, plan }: Game): Promise<void> {
  await requireWritable(folder);
  await requireReplaceable(folder, outputFiles(plan.settings, plan.formats));
}

async function planGames(jobs: Job[], accept: boolean): Promise<Game[]> {
  const games: Game[] = [];
  const giveName = nameGiver();
  const giveFolder = folderGiver();
  for (const { target, options } of jobs) {
    if (accept && !options.baseline) {
      throw new AuditError('usage', '--update-baseline needs the file to write: --baseline loop-audit.baseline.json');
    }
    const plan = await makePlan({ ...options, ...(accept && { baseline: undefined }) });
    const name = giveName(targetName(target));
    const folder =
      plan.out && jobs.length === 1 ? plan.out : await giveFolder(plan.out ?? 'reports', targetName(target), target);
    const isPart = games.some((game) => addressOf(game.target) === addressOf(target));
    const game = { target, name, isPart, folder, plan, acceptInto: accept ? options.baseline : undefined };
    await requireFolder(game);
    if (game.acceptInto) await requireUpdatable(game.acceptInto);
    games.push(game);
  }
  return games;
}

/** Under --all-games, a hub stands for the games that it links to. */
async function gamesAt(site: Game, signal: AbortSignal): Promise<Game[]> {
  const { target, folder, plan } = site;
  const listed =
    plan.settings.allGames && !signal.aborted
      ? await findGames(target, plan.settings, { ...plan.recordOptions, signal })
      : [];
  if (!Array.isArray(listed)) return [{ ...site, failed: listed }];
  if (listed.length === 0) return [site];
  const games = listed.map(({ name, title, settings, known }) => ({
    ...site,
    name,
    title,
    known,
    isPart: true,
    folder: join(folder, name),
    plan: { ...plan, settings },
  }));
  for (const game of games) await requireFolder(game);
  return games;
}

function tellUnsaved(error: unknown): undefined {
  if (!hasCode(error, 'output')) throw error;
  return tell(messageOf(error));
}

async function play(game: Game, isAlone: boolean, notes: string[], signal: AbortSignal): Promise<Written> {
  const { target, name, title, folder, plan, known, failed, acceptInto } = game;
  // A game that was never begun keeps its earlier report.
  if (signal.aborted) return { result: unaudited(game, messageOf(signal.reason)), files: [] };
  const progress = showProgress(title ?? name);
  const options = { ...plan.recordOptions, known, artifactDir: folder, signal, onProgress: progress.update };
  const recorded = await Promise.resolve(failed ?? recordGame(target, plan.settings, options)).finally(progress.stop);
  const trace = { ...recorded, name, title, notes: [...notes, ...recorded.notes] };
  const baseline = acceptInto
    ? await updateBaseline(acceptInto, game, judge(trace)).catch(tellUnsaved)
    : plan.baselineOf({ ...game, isAlone });
  const result = judge(trace, baseline);
  const written = await keep(result, writeOutputs(trace, result, folder, plan.formats));
  return acceptInto && !baseline ? { result } : written;
}

export async function auditCommand(target: string | undefined, command: Command): Promise<void> {
  const invocation = await readInvocation(command);
  const { config, flags } = invocation;
  const sites = await planGames(jobsFor(config, flags, target), command.opts().updateBaseline === true);
  const signal = interruptSignal();
  const wanted = serverFor(config, target);
  const server = wanted && (await startServer(wanted, signal));
  const written: Written[] = [];
  try {
    for (const site of sites) {
      for (const game of await gamesAt(site, signal)) {
        const done = await play(game, sites.length === 1 && game === site, server?.notes ?? [], signal);
        show(done, invocation);
        written.push(done);
      }
    }
  } finally {
    await server?.stop();
  }
  await conclude(written, invocation, sites.length > 1 || sites.some(({ plan }) => plan.settings.allGames));
}
