import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, posix, relative, sep } from 'node:path';
import { AuditError } from '../model/errors.ts';
import { findPage } from './find-page.ts';
import { hostNameFor } from './host-name.ts';
import { listFiles } from './list-files.ts';
import { Neighbours } from './neighbours.ts';
import { nameOf, type ParsedTarget, parseTarget } from './parse-target.ts';
import { makeScratch } from './scratch.ts';
import { encodePath, SUBFOLDER, serveFolder } from './serve-folder.ts';
import { readSite } from './site.ts';
import type { Target } from './target.ts';

type LocalTarget = Exclude<ParsedTarget, { kind: 'url' }>;

async function openFolder(parsed: LocalTarget, root: string, page: string, wrappedIn?: string): Promise<Target> {
  const neighbours = parsed.kind === 'folder' && parsed.page ? new Neighbours(page) : undefined;
  const site = await readSite(root, page);
  const hostName = await hostNameFor(join(root, page));
  const { port, close } = await serveFolder(site, neighbours);
  const origin = `http://${hostName}:${port}`;
  return {
    url: origin + encodePath(site.pagePath) + parsed.suffix,
    name: nameOf(parsed),
    local: {
      page,
      wrappedIn,
      neighbours,
      baseUrl: origin + encodePath(site.base.path),
      subfolderUrl: origin + SUBFOLDER,
      files: () => listFiles(root),
    },
    close,
  };
}

/** Zipping a folder, in place of its contents, wraps the game in that folder. */
async function unwrap(folder: string): Promise<string> {
  const [only, ...others] = await readdir(folder, { withFileTypes: true });
  return only?.isDirectory() && others.length === 0 ? unwrap(join(folder, only.name)) : folder;
}

async function openZip(parsed: LocalTarget, input: string, signal?: AbortSignal): Promise<Target> {
  const { unzip } = await import('./unzip.ts');
  const scratch = await makeScratch();
  try {
    await unzip(parsed.path, scratch.path, input, signal);
    const root = await unwrap(scratch.path);
    const wrappedIn = relative(scratch.path, root).replaceAll(sep, '/');
    const named = parsed.page?.replaceAll(sep, '/') ?? (await findPage(root, input));
    const page = [named, posix.relative(wrappedIn, named)].find((path) => existsSync(join(root, path)));
    if (!page) throw new AuditError('target', `The ZIP holds no ${named}. Check the page's name.`);
    const target = await openFolder(parsed, root, page, wrappedIn);
    return { ...target, close: () => target.close().then(scratch.remove) };
  } catch (error) {
    await scratch.remove();
    throw error;
  }
}

/** Makes a URL, a folder, an HTML file or a ZIP loadable. */
export async function openTarget(input: string, signal?: AbortSignal): Promise<Target> {
  const parsed = parseTarget(input);
  if (parsed.kind === 'url') return { url: parsed.url, name: nameOf(parsed), close: async () => {} };
  if (parsed.kind === 'zip') return openZip(parsed, input, signal);
  return openFolder(parsed, parsed.path, parsed.page ?? (await findPage(parsed.path, input)));
}
