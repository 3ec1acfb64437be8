import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { AuditError } from '../model/errors.ts';
import { listPaths } from './list-files.ts';

const MAX_DEPTH = 4;
const MAX_NAMED = 5;

export const isPage = (path: string): boolean => /\.x?html?$/i.test(path);
export const isIndex = (path: string): boolean => /^index\.html?$/i.test(posix.basename(path));
export const runsScripts = (html: string): boolean => /<(script|iframe)/i.test(html);

/** What static hosts answer with for a path that has no file. A single-page app may have no other page. */
export const FALLBACK_PAGES = ['200.html', '404.html'];

function shallowest(paths: string[]): string[] {
  const depthOf = (path = '') => path.split('/').length;
  return paths.filter((path) => depthOf(path) === depthOf(paths[0]));
}

/** The game's page in a folder: the index nearest to the top, else the only page there that runs a script. */
export async function findPage(root: string, shownAs: string): Promise<string> {
  const topIndex = (await listPaths(root, 0)).find(isIndex);
  if (topIndex) return topIndex;
  const pages = (await listPaths(root, MAX_DEPTH)).filter(isPage);
  const scripted: string[] = [];
  for (const page of pages) {
    if (runsScripts(await readFile(join(root, page), 'latin1'))) scripted.push(page);
  }
  const nearest = shallowest(scripted.length > 0 ? scripted : pages);
  const isHome = [isIndex, (path: string) => posix.basename(path) === '200.html'].find((test) => nearest.some(test));
  const [page, ...others] = isHome ? nearest.filter(isHome) : nearest;
  if (!page) throw new AuditError('target', `${shownAs} holds no HTML page. Pass the game's web build.`);
  if (others.length === 0) return page;
  const named = [page, ...others].slice(0, MAX_NAMED).join(', ');
  throw new AuditError(
    'target',
    `${shownAs} has several pages that could be the game (${named}). Name one, as in ${join(shownAs, page)}.`,
  );
}
