import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { chown } from 'node:fs/promises';
import type { Readable, Writable } from 'node:stream';
import type { ConnectionTransport } from 'puppeteer-core';
import { makeScratch } from '../target/scratch.ts';

export interface BrowserProcess {
  transport: ConnectionTransport;
  /** Resolves, once the browser is gone, with the last that it printed. */
  ended: Promise<string>;
  stop(): Promise<void>;
}

const NOBODY = 65534;
const PROCESS_LIMIT_KB = 4 * 2 ** 20;
const KEPT_LOG_LENGTH = 4000;

/** Protocol messages end with a zero byte. The browser exits when this pipe closes, so it never outlives us. */
function pipeTransport(toBrowser: Writable, fromBrowser: Readable): ConnectionTransport {
  const transport: ConnectionTransport = {
    send: (message) => void toBrowser.write(`${message}\0`),
    close: () => void toBrowser.end(),
  };
  let unfinished = '';
  fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
    const messages = chunk.split('\0');
    messages[0] = unfinished + messages[0];
    unfinished = messages.pop() ?? '';
    // A task for each message lets the promises of one settle before the next is handled.
    for (const message of messages) setImmediate(() => transport.onmessage?.(message));
  });
  fromBrowser.on('close', () => setImmediate(() => transport.onclose?.()));
  for (const pipe of [toBrowser, fromBrowser]) pipe.on('error', () => {});
  return transport;
}

function killTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/T', '/F']);
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // The group has already ended.
  }
}

/** Buffers and wasm memory lie outside the JavaScript heap and its limit. Linux can bound each process as a whole. */
function withMemoryLimit(path: string, args: string[]): [string, string[]] {
  if (process.platform !== 'linux') return [path, args];
  return ['/bin/sh', ['-c', `ulimit -d ${PROCESS_LIMIT_KB} 2>/dev/null; exec "$0" "$@"`, path, ...args]];
}

/** Puppeteer's launcher cannot change the user, and Chromium's sandbox does not start as root. */
export async function spawnBrowser(path: string, args: string[], asNobody: boolean): Promise<BrowserProcess> {
  const scratch = await makeScratch();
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
  const kill = () => killTree(child);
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
