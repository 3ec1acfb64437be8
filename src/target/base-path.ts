import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { unescape as decodePath } from 'node:querystring';

/** Where a build expects to be hosted. Both paths end in a slash, and `folder` is relative to the served root. */
export interface Base {
  path: string;
  folder: string;
}

const BASE_TAG = /<base\s[^>]*\bhref\s*=\s*["']?(\/(?!\/)[^"'\s>?#]*)/i;
const ABSOLUTE_CODE_PATH = /["'=](\/(?!\/)[^"'\s<>?#\\]+\.(?:m?js|css|wasm))(?=["'\s>?#])/g;
const MAX_PATHS = 200;

/** `a/b/c` gives the empty string, `a/` and `a/b/`. */
const foldersOf = (path: string): string[] =>
  path.split('/').map((_, depth, parts) => parts.slice(0, depth).reduce((folder, part) => `${folder}${part}/`, ''));

/** The base under which most of the scripts and styles that a page names by absolute paths are found. */
export async function findBase(root: string, page: string): Promise<Base> {
  const html = await readFile(join(root, page), 'utf8');
  const folders = foldersOf(page);
  const [, declared] = BASE_TAG.exec(html) ?? [];
  if (declared) return { path: decodePath(declared).replace(/[^/]*$/, ''), folder: folders.at(-1) as string };

  const paths = [...new Set([...html.matchAll(ABSOLUTE_CODE_PATH)].map(([, path = '']) => decodePath(path)))]
    .map(posix.normalize)
    .slice(0, MAX_PATHS);
  let best = { base: { path: '/', folder: '' }, found: 0 };
  for (const path of [...new Set(paths.flatMap(foldersOf))].filter(Boolean).sort((a, b) => a.length - b.length)) {
    for (const folder of folders) {
      const found = paths.filter(
        (each) => each.startsWith(path) && existsSync(join(root, folder, each.slice(path.length))),
      ).length;
      if (found > best.found) best = { base: { path, folder }, found };
    }
  }
  return best.base;
}
