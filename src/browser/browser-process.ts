import { type ChildProcess, spawn } from 'node:child_process';
import { constants, existsSync, realpathSync, statSync } from 'node:fs';
import { chown } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { ConnectionTransport } from 'puppeteer-core';
import { makeScratch } from '../target/scratch.ts';
import { isHeadlessShell } from './find-browser.ts';
import { pipeTransport } from './pipe-transport.ts';
import { signalGroup } from './process-group.ts';

export interface BrowserProcess {
  transport: ConnectionTransport;
  /** Resolves, once the browser is gone, with the last that it printed. */
  ended: Promise<string>;
  stop(): Promise<void>;
}

const NOBODY = 65534;
const PROCESS_LIMIT_KB = 4 * 2 ** 20;
/** A full browser opens a socket under its folder, and a socket's path holds 107 characters. */
const MAX_SOCKET_PARENT_LENGTH = 20;
const KEPT_LOG_LENGTH = 4000;

/** Buffers and wasm memory lie outside the JavaScript heap and its limit. Linux can bound each process as a whole. */
function withMemoryLimit(path: string, args: string[]): [string, string[]] {
  if (process.platform !== 'linux') return [path, args];
  return ['/bin/sh', ['-c', `ulimit -d ${PROCESS_LIMIT_KB} 2>/dev/null; exec "$0" "$@"`, path, ...args]];
}

const isOpenToAll = (folder: string): boolean =>
  (statSync(folder).mode & constants.S_IXOTH) !== 0 && (dirname(folder) === folder || isOpenToAll(dirname(folder)));

/** The user's temporary folder, unless the browser could not work there. */
function parentOfHome(path: string, asNobody: boolean): string {
  const folder = tmpdir();
  if (process.platform !== 'linux' || !existsSync(folder)) return folder;
  const isTooDeep = !isHeadlessShell(path) && folder.length > MAX_SOCKET_PARENT_LENGTH;
  return isTooDeep || (asNobody && !isOpenToAll(realpathSync(folder))) ? '/tmp' : folder;
}

/** Puppeteer's launcher cannot change the user, and Chromium's sandbox does not start as root. */
export async function spawnBrowser(path: string, args: string[], asNobody: boolean): Promise<BrowserProcess> {
  const scratch = await makeScratch(parentOfHome(path, asNobody));
  const home = scratch.path;
  const ownHome = { HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home };
  let child: ChildProcess;
  try {
    if (asNobody) await chown(home, NOBODY, NOBODY);
    child = spawn(...withMemoryLimit(path, [...args, `--user-data-dir=${home}`]), {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      detached: process.platform !== 'win32',
      env: { ...process.env, TMPDIR: home, ...(asNobody && ownHome) },
      ...(asNobody && { uid: NOBODY, gid: NOBODY, cwd: home }),
    });
  } catch (error) {
    await scratch.remove();
    throw error;
  }
  const kill = () => signalGroup(child, 'SIGKILL');
  // First in line, so that the browser is dead before its folder is removed.
  process.prependListener('exit', kill);
  let log = '';
  child.stderr?.on('data', (chunk) => {
    log = (log + chunk).slice(-KEPT_LOG_LENGTH);
  });
  const ended = new Promise<string>((resolve) => {
    child.on('error', (error) => resolve(error.message));
    child.on('exit', kill);
    child.on('close', () => resolve(log));
  }).finally(() => process.off('exit', kill));
  return {
    transport: pipeTransport(child.stdio[3] as Writable, child.stdio[4] as Readable),
    ended,
    async stop() {
      if (child.exitCode === null && child.signalCode === null) kill();
      for (const pipe of child.stdio) pipe?.destroy();
      await ended;
      await scratch.remove();
    },
  };
}
