import { join, resolve } from 'node:path';
import type { LoadedConfig } from '../config/config.ts';
import { jobsFor } from '../config/jobs.ts';
import { type CheckedOptions, check, mergeOptions, optionsSchema } from '../config/options.ts';
import { requireReplaceable } from '../files/own-files.ts';
import { AuditError } from '../model/errors.ts';
import type { Credentials } from '../model/settings.ts';
import { addressOf } from '../run/baseline/address.ts';
import { nameGiver } from '../run/name-giver.ts';
import { makePlan } from '../run/plan.ts';
import { redactorFor } from '../target/hide-secrets.ts';
import { safeName, targetName, tryParseTarget } from '../target/parse-target.ts';
import { BATCH_FILES } from './folder.ts';
import { gameFiles } from './game-files.ts';
import type { BatchJob } from './job.ts';
import { type Row, refuse } from './list/row.ts';

export interface PlannedBatch {
  jobs: BatchJob[];
  /** By game name. They are kept apart from the jobs, which are saved and sent. */
  logins: Map<string, Credentials>;
}

/** Each row's settings: its own over the flags over the config file's. */
export async function planBatch(
  rows: Row[],
  config: LoadedConfig,
  flags: CheckedOptions,
  out: string,
): Promise<PlannedBatch> {
  const giveName = nameGiver(Object.values(BATCH_FILES));
  const planned: PlannedBatch = { jobs: [], logins: new Map() };
  const loginOrigins = new Set<string>();
  const addresses = new Set<string>();
  for (const { target, name: given, options, place } of rows) {
    // A spreadsheet may have the link in its name column too.
    const title = given && redactorFor(target)(given);
    const own = check(optionsSchema, options, ([key]) => `${place}, ${key}`);
    const [shared] = jobsFor(config, flags, target);
    const { settings, baselineOf, formats, recordOptions } = await makePlan(mergeOptions(shared?.options ?? {}, own));
    if (recordOptions.scenario) throw new AuditError('usage', 'A batch cannot run a scenario. Give start steps.');
    if (settings.allGames) throw new AuditError('usage', 'A batch has one row a game, so it takes no --all-games.');
    const name = giveName(title ? safeName(title) : targetName(target));
    const parsed = tryParseTarget(target);
    // Where a game is missing, the next batch would take our report for it.
    const home = parsed ? parsed.kind === 'folder' && parsed.path : resolve(target);
    if (home === resolve(out) || home === resolve(out, name)) {
      refuse(place, "its reports would go into the game's own folder. Pass another --out.");
    }
    if (recordOptions.credentials && parsed?.kind === 'url') {
      planned.logins.set(name, recordOptions.credentials);
      loginOrigins.add(new URL(parsed.url).origin);
    }
    await requireReplaceable(join(out, name), gameFiles({ settings, formats }));
    const baseline = baselineOf({ name, target, isPart: addresses.has(addressOf(target)) });
    addresses.add(addressOf(target));
    planned.jobs.push({ target, name, title, settings, baseline, formats });
  }
  if (loginOrigins.size > 1 && config.targets.length === 0) {
    throw new AuditError('usage', "The config file's login would go to several sites. List its own under `targets`.");
  }
  return planned;
}
