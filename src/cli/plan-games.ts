import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Job } from '../config/jobs.ts';
import { requireWritable } from '../files/files.ts';
import { requireReplaceable } from '../files/own-files.ts';
import { AuditError } from '../model/errors.ts';
import type { Trace } from '../model/trace.ts';
import { addressOf } from '../run/baseline/address.ts';
import { baselineFor, readBaseline, requireUpdatable } from '../run/baseline/baseline.ts';
import { findGames, type GameOnHub } from '../run/hub.ts';
import { nameGiver } from '../run/name-giver.ts';
import { outputFiles } from '../run/output/output-files.ts';
import { folderGiver } from '../run/output/report-folder.ts';
import { makePlan, type Plan } from '../run/plan.ts';
import { safeName, targetName } from '../target/parse-target.ts';

export interface Game {
  target: string;
  name: string;
  title?: string;
  formerNames?: string[];
  /** The config file names it, so it is one game and no hub. */
  isNamed: boolean;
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

export async function requireFolder({ folder, plan }: Game): Promise<void> {
  await requireWritable(folder);
  await requireReplaceable(folder, outputFiles(plan.settings, plan.formats));
}

export async function planGames(jobs: Job[], accept: boolean): Promise<Game[]> {
  const games: Game[] = [];
  const giveName = nameGiver();
  const giveFolder = folderGiver();
  for (const { target, name: given, options } of jobs) {
    if (accept && !options.baseline) {
      throw new AuditError('usage', '--update-baseline needs the file to write: --baseline loop-audit.baseline.json');
    }
    const plan = await makePlan({ ...options, ...(accept && { baseline: undefined }) });
    const stem = given ? safeName(given) : targetName(target);
    const name = giveName(stem);
    const folder = plan.out && jobs.length === 1 ? plan.out : await giveFolder(plan.out ?? 'reports', stem, target);
    const isPart = !!given || games.some((game) => addressOf(game.target) === addressOf(target));
    const game = {
      target,
      name,
      isNamed: !!given,
      isPart,
      folder,
      plan,
      acceptInto: accept ? options.baseline : undefined,
    };
    if (game.acceptInto) await requireUpdatable(game.acceptInto);
    games.push(game);
  }
  return games;
}

/** Under --all-games, a hub stands for the games that it links to. */
export async function gamesAt(site: Game, allGames: boolean, signal: AbortSignal): Promise<Game[]> {
  const { target, folder, plan } = site;
  const listed =
    (allGames || plan.settings.allGames) && !site.isNamed && !signal.aborted
      ? await findGames(target, plan.settings, { ...plan.recordOptions, signal })
      : [];
  if (!Array.isArray(listed)) return [{ ...site, failed: listed }];
  if (listed.length === 0) return [site];
  return listed.map(({ name, formerNames, title, settings, known }) => ({
    ...site,
    name,
    formerNames,
    title,
    known,
    isPart: true,
    folder: join(folder, name),
    plan: { ...plan, settings },
  }));
}

/** The name under which the baseline has the game. */
export async function baselineNameOf(game: Game): Promise<string> {
  const { name, formerNames = [], acceptInto, plan } = game;
  const updated = acceptInto && existsSync(acceptInto) ? await readBaseline(acceptInto) : [];
  const entriesOf = (each: string) =>
    acceptInto ? baselineFor(updated, acceptInto, { ...game, name: each }) : plan.baselineOf({ ...game, name: each });
  return [name, ...formerNames].find((each) => entriesOf(each)?.length) ?? name;
}
