import { AuditError } from '../model/errors.ts';
import { formatSteps } from '../model/step-text.ts';
import { redactTarget } from '../target/hide-secrets.ts';
import { tryParseTarget } from '../target/parse-target.ts';
import type { DevServer, LoadedConfig } from './config.ts';
import { type CheckedOptions, mergeOptions } from './options.ts';

export interface Job {
  target: string;
  /** Tells apart the games of one target. */
  name?: string;
  options: CheckedOptions;
}

function originOf(target: string): string | undefined {
  const place = tryParseTarget(target);
  return place?.kind === 'url' ? new URL(place.url).origin : undefined;
}

/** A saved run's target has lost its secrets, and is still the config file's. */
const identityOf = (target: string): string =>
  JSON.stringify(tryParseTarget(redactTarget(target)) ?? redactTarget(target));

const configuredJobs = ({ targets, server }: LoadedConfig): Job[] =>
  targets.length === 0 && server ? [{ target: server.url, options: {} }] : targets;

/** A config file that names its games keeps its login for their origins, so that no stranger's site gets it. */
function sharedOptions(config: LoadedConfig, target: string): CheckedOptions {
  const { headers, cookies, ...withoutLogin } = config.options;
  const origins = configuredJobs(config).map((job) => originOf(job.target));
  const trusted = origins.length === 0 || origins.includes(originOf(target));
  return trusted ? config.options : withoutLogin;
}

/** A hub that was typed stands for its named games, or for the one whose mount steps were typed too. */
function jobsAt(target: string, listed: Job[], { mount }: CheckedOptions): Job[] {
  const own = listed.filter((job) => identityOf(job.target) === identityOf(target));
  const named = own.filter(
    ({ name, options }) => name && (!mount || formatSteps(mount) === formatSteps(options.mount ?? [])),
  );
  if (named.length > 0) return named.map((job) => ({ ...job, target }));
  return [{ target, options: own.find(({ name }) => !name)?.options ?? {} }];
}

/** The games to audit: the one that was typed, or else the config file's. Flags win over the file. */
export function jobsFor(config: LoadedConfig, flags: CheckedOptions, typed?: string): Job[] {
  const listed = configuredJobs(config);
  const jobs = typed === undefined ? listed : jobsAt(typed, listed, flags);
  if (jobs.length === 0 || typed?.trim() === '') {
    throw new AuditError(
      'usage',
      'Give a game to audit: a URL, a folder, an HTML file or a ZIP. See loop-audit --help.',
    );
  }
  return jobs.map(({ target, name, options }) => ({
    target,
    name,
    options: mergeOptions(sharedOptions(config, target), options, flags),
  }));
}

/** The config file's server, unless the target that was typed is somewhere else. */
export function serverFor(config: LoadedConfig, typed?: string): DevServer | undefined {
  const places = [...configuredJobs(config).map(({ target }) => target), config.server?.url ?? ''].map(originOf);
  const origin = typed === undefined ? undefined : originOf(typed);
  return typed === undefined || (origin && places.includes(origin)) ? config.server : undefined;
}
