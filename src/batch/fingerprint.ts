import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, readlink, stat } from 'node:fs/promises';
import { basename, dirname, join, posix, resolve } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { isHidden } from '../target/list-files.ts';
import { tryParseTarget } from '../target/parse-target.ts';
import { isBatchFile } from './folder.ts';
import { isGameFile } from './game-files.ts';
import type { BatchJob } from './job.ts';

export const digestOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** Every file that the game can load, the shallowest first. A link is served only if it leads to one of these. */
async function servedPaths(root: string): Promise<{ path: string; isLink: boolean }[]> {
  const files = [];
  const folders = [''];
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
    for (const entry of entries.filter(({ name }) => !isHidden(name)).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = posix.join(folder, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile() || entry.isSymbolicLink()) files.push({ path, isLink: !entry.isFile() });
    }
  }
  return files;
}

/** Only what the batch itself writes: the output folder may hold the games, or lie inside one. */
function isOutput(file: string, root: string, out: string): boolean {
  const folder = dirname(file);
  if (folder === root) return false;
  return folder === out ? isBatchFile(basename(file)) : dirname(folder) === out && isGameFile(basename(file));
}

async function digestFiles(root: string, files: { path: string; isLink: boolean }[]): Promise<string> {
  const hash = createHash('sha256');
  for (const { path, isLink } of files) {
    const file = join(root, path);
    hash.update(`\0${path}\0`);
    if (isLink) hash.update(await readlink(file));
    // Installed packages are too many to read on each run.
    else if (path.includes('node_modules/'))
      hash.update(await stat(file).then(({ size, mtimeMs }) => `${size} ${mtimeMs}`));
    else for await (const chunk of createReadStream(file)) hash.update(chunk);
  }
  return hash.digest('hex');
}

/** What a game's files hold. A URL has none to look at, and neither has a game that cannot be read. */
async function contentOf(target: string, out: string): Promise<string | undefined> {
  const parsed = tryParseTarget(target);
  if (!parsed || parsed.kind === 'url') return undefined;
  const { kind, path: root } = parsed;
  const all = kind === 'zip' ? [{ path: '', isLink: false }] : await servedPaths(root);
  const files = all.filter(({ path }) => !isOutput(join(root, path), root, resolve(out)));
  return files.length === 0 ? undefined : digestFiles(root, files).catch(() => undefined);
}

/** Changes when the game's result might. A game with no files counts as changed in each new round. */
export const fingerprintOf = async (job: BatchJob, out: string, round: string): Promise<string> =>
  digestOf([manifest.version, job, (await contentOf(job.target, out)) ?? round]);
