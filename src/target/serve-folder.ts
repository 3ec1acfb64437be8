import { once } from 'node:events';
import { realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, relative, sep } from 'node:path';
import send from 'send';
import { isHidden, isWithin } from './list-files.ts';
import type { Neighbours } from './neighbours.ts';

export interface FolderServer {
  origin: string;
  close(): Promise<void>;
}

/** Every file is served under this path too. */
export const SUBFOLDER = '/~hosted/';

/** Unity's compressed builds. Any other `.gz` is one that the game unpacks itself. */
const PRECOMPRESSED = /\.(data|wasm|js|symbols\.json)\.(br|gz)$/;
const INNER_TYPES: Record<string, string> = { wasm: 'application/wasm', js: 'text/javascript' };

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
  root: string,
  request: IncomingMessage,
  response: ServerResponse,
  neighbours?: Neighbours,
): Promise<unknown> {
  const { pathname, search } = new URL(`http://host${request.url}`);
  const path = decodeURIComponent(pathname.startsWith(SUBFOLDER) ? pathname.slice(SUBFOLDER.length - 1) : pathname);
  const file = await locate(root, path.endsWith('/') ? `${path}index.html` : path);
  if (!file) return response.writeHead(404).end();
  if ((await stat(file)).isDirectory()) return response.writeHead(301, { location: `${pathname}/${search}` }).end();
  if (neighbours && !(await neighbours.admit(relative(root, file).replaceAll(sep, '/'))))
    return response.writeHead(404).end();
  const [, inner = '', packing] = PRECOMPRESSED.exec(file) ?? [];
  if (packing) {
    response.setHeader('content-encoding', packing === 'br' ? 'br' : 'gzip');
    response.setHeader('content-type', INNER_TYPES[inner] ?? 'application/octet-stream');
  }
  return send(request, encodePath(relative(root, file)), { root, maxAge: '1h', index: false }).pipe(response);
}

/** Serves one folder on loopback. `isolated` adds the headers that threaded wasm needs. */
export async function serveFolder(folder: string, isolated: boolean, neighbours?: Neighbours): Promise<FolderServer> {
  const root = await realpath(folder);
  const server = createServer((request, response) => {
    if (isolated) {
      response.setHeader('cross-origin-opener-policy', 'same-origin');
      response.setHeader('cross-origin-embedder-policy', 'credentialless');
    }
    respond(root, request, response, neighbours).catch(() => response.writeHead(404).end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
    },
  };
}
