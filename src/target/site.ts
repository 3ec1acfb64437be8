import { readFile, realpath } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { type Base, findBase } from './base-path.ts';
import { type BuildNeeds, findNeeds } from './build-needs.ts';
import { FALLBACK_PAGES, isIndex, runsScripts } from './find-page.ts';

/** A folder as its author would host it. Files are named relative to `root`, with forward slashes. */
export interface Site {
  root: string;
  page: string;
  /** The page's path in a URL, not yet encoded. A router knows its home as `/`, and not as `/index.html`. */
  pagePath: string;
  base: Base;
  /** The page for a route that has no file. */
  fallback: string;
  needs: BuildNeeds;
}

async function findFallback(root: string, page: string): Promise<string> {
  for (const name of FALLBACK_PAGES) {
    const path = posix.join(posix.dirname(page), name);
    if (runsScripts(await readFile(join(root, path), 'latin1').catch(() => ''))) return path;
  }
  return page;
}

export async function readSite(folder: string, page: string): Promise<Site> {
  const root = await realpath(folder);
  const [base, fallback, needs] = await Promise.all([
    findBase(root, page),
    findFallback(root, page),
    findNeeds(dirname(join(root, page))),
  ]);
  const path = base.path + page.slice(base.folder.length);
  const isHome = isIndex(page) || FALLBACK_PAGES.includes(posix.basename(page));
  return { root, page, pagePath: isHome ? path.replace(/[^/]*$/, '') : path, base, fallback, needs };
}

/** The files that may answer for a URL's path, the likeliest first. Only a navigation can be for a route. */
export function filesFor({ page, pagePath, base, fallback }: Site, path: string, isNavigation: boolean): string[] {
  if (path === pagePath) return [page];
  const places = path.startsWith(base.path) ? [base.folder + path.slice(base.path.length), path] : [path];
  const files = places.map((place) => (path.endsWith('/') ? `${place}index.html` : place));
  if (!isNavigation || /\.[a-z]\w*$/i.test(path)) return files;
  return [...(path.endsWith('/') ? [] : places.map((place) => `${place}.html`)), ...files, fallback];
}
