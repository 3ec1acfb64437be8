import type { Command } from 'commander';
import { unaudited } from '../batch/folder.ts';
import { jobsFor, serverFor } from '../config/jobs.ts';
import { hasCode, messageOf } from '../model/errors.ts';
import { updateBaseline } from '../run/baseline/baseline.ts';
import { startServer } from '../run/dev-server.ts';
import { pickGames } from '../run/hub.ts';
import { judge } from '../run/judge/judge.ts';
import { writeOutputs } from '../run/output/outputs.ts';
import { recordGame } from '../run/record-game.ts';
import { conclude, keep, show, type Written } from './conclude.ts';
import { interruptSignal } from './interrupt.ts';
import { readInvocation } from './invocation.ts';
import { listGames } from './list-games.ts';
import { baselineNameOf, type Game, gamesAt, planGames, requireFolder } from './plan-games.ts';
import { printNotice } from './print-notice.ts';
import { showProgress } from './progress.ts';

function reportUnsaved(error: unknown): undefined {
  if (!hasCode(error, 'output')) throw error;
  return printNotice(messageOf(error));
}

export async function auditGame(game: Game, isAlone: boolean, notes: string[], signal: AbortSignal): Promise<Written> {
  const { target, name, title, folder, plan, known, failed, acceptInto } = game;
  // A game that was never begun keeps its earlier report.
  if (signal.aborted) return { result: unaudited(game, messageOf(signal.reason)), files: [] };
  const progress = showProgress(title ?? name);
  const options = { ...plan.recordOptions, known, artifactDir: folder, signal, onProgress: progress.update };
  const recorded = await Promise.resolve(failed ?? recordGame(target, plan.settings, options)).finally(progress.stop);
  const trace = { ...recorded, name, title, notes: [...notes, ...recorded.notes] };
  const listed = { ...game, name: await baselineNameOf(game) };
  const baseline = acceptInto
    ? await updateBaseline(acceptInto, listed, judge(trace)).catch(reportUnsaved)
    : plan.baselineOf({ ...listed, isAlone });
  const result = judge(
    trace,
    baseline?.map((entry) => ({ ...entry, name })),
  );
  const written = await keep(result, writeOutputs(trace, result, folder, plan.formats));
  return acceptInto && !baseline ? { result } : written;
}

export async function auditCommand(target: string | undefined, command: Command): Promise<void> {
  const invocation = await readInvocation(command);
  const { config, flags } = invocation;
  const asked = command.opts<{ updateBaseline?: boolean; games?: string[]; listGames?: boolean }>();
  const sites = await planGames(jobsFor(config, flags, target), !!asked.updateBaseline);
  const allGames = !!(asked.games || asked.listGames);
  // A folder that cannot be written should not cost a server's start.
  if (!allGames) for (const site of sites) await requireFolder(site);
  const signal = interruptSignal();
  const wanted = serverFor(config, target);
  const server = wanted && (await startServer(wanted, signal));
  const written: Written[] = [];

  async function auditEach(games: Game[]): Promise<void> {
    for (const game of games) await requireFolder(game);
    for (const game of games) {
      const isAlone = sites.length === 1 && !game.isPart;
      const done = await auditGame(game, isAlone, server?.notes ?? [], signal);
      show(done, invocation);
      written.push(done);
    }
  }

  try {
    const found: Game[] = [];
    for (const site of sites) {
      const games = await gamesAt(site, allGames, signal);
      if (allGames) found.push(...games);
      else await auditEach(games);
    }
    // A hub that could not be listed may have the game that was asked for.
    const failed = found.filter((game) => game.failed);
    const picked = failed.length > 0 && asked.games ? failed : pickGames(found, asked.games);
    if (asked.listGames) return listGames(picked, invocation.json);
    await auditEach(picked);
  } finally {
    await server?.stop();
  }
  await conclude(written, invocation, allGames || sites.length > 1 || sites.some(({ plan }) => plan.settings.allGames));
}
