import { once } from 'node:events';
import { readFile, realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, relative, sep } from 'node:path';
import send from 'send';
import { textTypeOf, unpackingHeaders, withCharset } from './file-headers.ts';
import { ISOLATION_HEADERS } from './isolation.ts';
import { isHidden, isWithin } from './list-files.ts';
import type { Neighbours } from './neighbours.ts';
import { filesFor, type Site } from './site.ts';

export interface FolderServer {
  port: number;
  close(): Promise<void>;
}

/** Every file is served under this path too. */
export const SUBFOLDER = '/~hosted/';

const MAX_AGE_SECONDS = 3600;

export const encodePath = (path: string): string => path.split(/[\\/]/).map(encodeURIComponent).join('/');

/** A file's real place under the root. Following links first exposes those that lead outside or to a dotfile. */
async function locate(root: string, path: string): Promise<string | undefined> {
  // macOS stores accents decomposed, while pages name them composed.
  for (const spelling of new Set([path, path.normalize('NFC'), path.normalize('NFD')])) {
    const real = await realpath(join(root, spelling)).catch(() => undefined);
    if (real === undefined) continue;
    return isWithin(root, real) && !relative(root, real).split(sep).some(isHidden) ? real : undefined;
  }
  return undefined;
}

async function respond(
  site: Site,
  request: IncomingMessage,
  response: ServerResponse,
  neighbours?: Neighbours,
): Promise<unknown> {
  const { root, needs } = site;
  const { pathname, search } = new URL(`http://host${request.url}`);
  const path = decodeURIComponent(pathname.startsWith(SUBFOLDER) ? pathname.slice(SUBFOLDER.length - 1) : pathname);
  const destination = request.headers['sec-fetch-dest'] ?? 'empty';
  const located = await Promise.all(filesFor(site, path, destination === 'document').map((each) => locate(root, each)));
  const file = located.find(Boolean);
  if (!file) return response.writeHead(404).end();
  const stats = await stat(file);
  if (stats.isDirectory()) return response.writeHead(301, { location: `${pathname}/${search}` }).end();
  if (neighbours && !(await neighbours.admit(relative(root, file).replaceAll(sep, '/'))))
    return response.writeHead(404).end();
  const textType = textTypeOf(file);
  if (textType) {
    // Its charset is told from its bytes, so they are sent from here and not read again.
    const bytes = await readFile(file);
    const headers = {
      'content-type': withCharset(textType, bytes),
      'content-length': bytes.length,
      'cache-control': `public, max-age=${MAX_AGE_SECONDS}`,
      'last-modified': stats.mtime.toUTCString(),
    };
    return response.writeHead(200, headers).end(bytes);
  }
  const gameUnpacks = needs.packedBytes && destination === 'empty';
  if (!gameUnpacks) response.setHeaders(new Map(Object.entries(unpackingHeaders(file))));
  const options = { root, maxAge: MAX_AGE_SECONDS * 1000, index: false };
  return send(request, encodePath(relative(root, file)), options).pipe(response);
}

/** Serves one folder on loopback. */
export async function serveFolder(site: Site, neighbours?: Neighbours): Promise<FolderServer> {
  const server = createServer((request, response) => {
    if (site.needs.isolation) for (const { name, value } of ISOLATION_HEADERS) response.setHeader(name, value);
    respond(site, request, response, neighbours).catch(() => response.writeHead(404).end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close().closeAllConnections();
    },
  };
}
