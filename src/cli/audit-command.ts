import { join } from 'node:path';
import type { Command } from 'commander';
import { unaudited } from '../batch/folder.ts';
import { AuditError, hasCode, messageOf } from '../model/errors.ts';
import type { Trace } from '../model/trace.ts';
import { adoptBaseline, updateBaseline } from '../run/baseline.ts';
import { startServer } from '../run/dev-server.ts';
import { requireWritable } from '../run/files.ts';
import { findGames, type GameOnHub } from '../run/hub.ts';
import { type Job, jobsFor, serverFor } from '../run/jobs.ts';
import { judge } from '../run/judge.ts';
import { nameGiver } from '../run/name-giver.ts';
import { writeOutputs } from '../run/outputs.ts';
import { makePlan, type Plan } from '../run/plan.ts';
import { recordGame } from '../run/record-game.ts';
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
  folder: string;
  plan: Plan;
  known?: GameOnHub['known'];
  /** For a hub that could not be listed: another try would take the time limit again. */
  failed?: Trace;
  /** The baseline file that this game's findings go into. */
  acceptInto?: string;
}

async function planGames(jobs: Job[], accept: boolean): Promise<Game[]> {
  const games: Game[] = [];
  const giveName = nameGiver();
  for (const { target, options } of jobs) {
    if (accept && !options.baseline) {
      throw new AuditError('usage', '--update-baseline needs the file to write: --baseline loop-audit.baseline.json');
    }
    const plan = await makePlan({ ...options, ...(accept && { baseline: undefined }) });
    const name = giveName(targetName(target));
    const folder = plan.out && jobs.length === 1 ? plan.out : join(plan.out ?? 'reports', name);
    await requireWritable(folder);
    games.push({ target, name, folder, plan, acceptInto: accept ? options.baseline : undefined });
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
  return listed.map(({ name, title, settings, known }) => ({
    ...site,
    name,
    title,
    known,
    folder: join(folder, name),
    plan: { ...plan, settings },
  }));
}

function tellUnsaved(error: unknown): undefined {
  if (!hasCode(error, 'output')) throw error;
  return tell(messageOf(error));
}

async function play(game: Game, alone: boolean, notes: string[], signal: AbortSignal): Promise<Written> {
  const { target, name, title, folder, plan, known, failed, acceptInto } = game;
  // A game that was never begun keeps its earlier report.
  if (signal.aborted) return { result: unaudited(game, messageOf(signal.reason)), files: [] };
  const progress = showProgress(title ?? name);
  const options = { ...plan.recordOptions, known, artifactDir: folder, signal, onProgress: progress.update };
  const recorded = await Promise.resolve(failed ?? recordGame(target, plan.settings, options)).finally(progress.stop);
  const trace = { ...recorded, name, title, notes: [...notes, ...recorded.notes] };
  const baseline = acceptInto ? await updateBaseline(acceptInto, judge(trace)).catch(tellUnsaved) : plan.baseline;
  const result = judge(trace, alone ? adoptBaseline(baseline, name) : baseline);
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
