import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join, resolve } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { isWithin, listPaths } from '../target/list-files.ts';
import { tryParseTarget } from '../target/parse-target.ts';
import type { BatchJob } from './job.ts';

export const digestOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

async function digestFiles(root: string, paths: string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const path of paths) {
    hash.update(`\0${path}\0`);
    for await (const chunk of createReadStream(join(root, path))) hash.update(chunk);
  }
  return hash.digest('hex');
}

/** What a game's files hold. A URL has none to look at, and neither has a game that cannot be read. */
async function contentOf(target: string, out: string): Promise<string | undefined> {
  const parsed = tryParseTarget(target);
  if (!parsed || parsed.kind === 'url') return undefined;
  const isOutput = (path: string) => isWithin(resolve(out), join(parsed.path, path));
  const paths = parsed.kind === 'zip' ? [''] : (await listPaths(parsed.path)).filter((path) => !isOutput(path));
  return digestFiles(parsed.path, paths).catch(() => undefined);
}

/** Changes when the game's result might. A game with no files counts as changed in each new round. */
export const fingerprintOf = async (job: BatchJob, out: string, round: string): Promise<string> =>
  digestOf([manifest.version, job, (await contentOf(job.target, out)) ?? round]);
