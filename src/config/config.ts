import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import * as z from 'zod';
import { readJson } from '../files/files.ts';
import { AuditError } from '../model/errors.ts';
import { importConfig } from './import-config.ts';
import { type CheckedOptions, check, closed, duration, optionsSchema, placeIn } from './options.ts';

const CONFIG_FILES = ['ts', 'mts', 'js', 'mjs', 'json'].map((extension) => `loop-audit.config.${extension}`);

const targetSchema = closed({
  ...optionsSchema.shape,
  target: z.string({ error: 'Give a URL or a path.' }),
  name: z.string({ error: 'Give a name as text.' }).trim().min(1, 'Give a name.').optional(),
});

export const configSchema = closed({
  ...optionsSchema.shape,
  $schema: z.string().optional(),
  targets: z
    .array(
      z.preprocess(
        (entry: string | z.input<typeof targetSchema>) => (typeof entry === 'string' ? { target: entry } : entry),
        targetSchema,
      ),
    )
    .optional(),
  server: closed({
    command: z.string(),
    url: z.url({ protocol: /^https?$/, error: 'Give the URL that answers once it is up: "http://localhost:5173".' }),
    timeout: duration.optional(),
  }).optional(),
});

export type Config = z.input<typeof configSchema>;

export interface DevServer {
  command: string;
  url: string;
  timeout?: number;
  cwd: string;
}

export interface LoadedConfig {
  options: CheckedOptions;
  targets: { target: string; name?: string; options: CheckedOptions }[];
  server?: DevServer;
}

/** Paths in a config file start from its folder. */
function anchor(options: CheckedOptions, folder: string): CheckedOptions {
  const { out, baseline, profile, recording } = options;
  return {
    ...options,
    ...(out && { out: within(folder, out) }),
    ...(baseline && { baseline: within(folder, baseline) }),
    ...(recording && { recording: within(folder, recording) }),
    ...(profile && { profile: pathOrName(folder, profile) }),
  };
}

const within = (folder: string, path: string): string => relative('.', resolve(folder, path)) || '.';

const pathOrName = (folder: string, text: string): string =>
  existsSync(resolve(folder, text)) ? within(folder, text) : text;

export const findConfig = (folder = '.'): string | undefined =>
  CONFIG_FILES.map((name) => join(folder, name)).find((path) => existsSync(path));

export async function loadConfig(path: string | undefined): Promise<LoadedConfig> {
  if (path === undefined) return { options: {}, targets: [] };
  if (!existsSync(path)) throw new AuditError('usage', `The config file ${path} does not exist.`);
  const written = await (/\.json$/i.test(path) ? readJson(path, 'config file') : importConfig(path));
  if (written === undefined) throw new AuditError('usage', `${path} must end in "export default { … }".`);
  const { $schema, targets = [], server, ...options } = check(configSchema, written, placeIn(path));
  const folder = dirname(path);
  return {
    options: anchor(options, folder),
    targets: targets.map(({ target, name, ...own }) => ({
      target: pathOrName(folder, target),
      name,
      options: anchor(own, folder),
    })),
    server: server && { ...server, cwd: folder },
  };
}
