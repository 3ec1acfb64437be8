import { readdir, stat } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import type { GameFile } from './target.ts';

/** Dotfiles and the resource forks that macOS adds to a ZIP are no part of a game. */
export const isHidden = (name: string): boolean => name.startsWith('.') || name === '__MACOSX';

/** Both paths are absolute. A folder is within itself. */
export const isWithin = (folder: string, path: string): boolean => join(path, sep).startsWith(join(folder, sep));

/** The paths of a game's files, the shallowest first. Links, installed packages and our reports are left out. */
export async function listPaths(root: string, maxDepth = Number.POSITIVE_INFINITY): Promise<string[]> {
  const paths: string[] = [];
  const folders = [{ folder: '', depth: 0 }];
  for (const { folder, depth } of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
    if (depth > 0 && entries.some(({ name }) => name === 'run.json.gz')) continue;
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (isHidden(entry.name) || entry.name === 'node_modules') continue;
      const path = posix.join(folder, entry.name);
      if (entry.isFile()) paths.push(path);
      else if (entry.isDirectory() && depth < maxDepth) folders.push({ folder: path, depth: depth + 1 });
    }
  }
  return paths;
}

export async function listFiles(root: string): Promise<GameFile[]> {
  const paths = await listPaths(root);
  return Promise.all(paths.map(async (path) => ({ path, bytes: (await stat(join(root, path))).size })));
}
