import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { delimiter, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { signalGroup } from '../browser/process-group.ts';
import type { DevServer } from '../config/config.ts';
import { AuditError } from '../model/errors.ts';
import { redactMessage } from '../target/hide-secrets.ts';

const START_MS = 60_000;
const STOP_MS = 2000;
const POLL_MS = 100;

export interface RunningServer {
  /** For the report. */
  notes: string[];
  stop(): Promise<void>;
}

/** A connection, not a request: a development certificate or a login must not read as "not up". */
async function isListening(url: string): Promise<boolean> {
  const { hostname, port, protocol } = new URL(url);
  const host = hostname.replace(/^\[|\]$/g, '');
  const socket = connect({ host, port: Number(port) || (protocol === 'https:' ? 443 : 80), autoSelectFamily: true });
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(1000) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/** Starts the config file's server and waits until its URL is up. One that is up already is left alone. */
export async function startServer(
  { command, url, cwd, timeout = START_MS }: DevServer,
  signal: AbortSignal,
): Promise<RunningServer> {
  if (await isListening(url)) {
    return { notes: [redactMessage(`${url} was already up, so "${command}" was not run.`)], stop: async () => {} };
  }
  const env = {
    ...process.env,
    PATH: resolve(cwd, 'node_modules/.bin') + delimiter + process.env.PATH,
    BROWSER: 'none',
  };
  const child = spawn(command, { cwd, env, shell: true, detached: process.platform !== 'win32', windowsHide: true });
  let output = '';
  let ended = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output = (output + text).slice(-400);
    });
  }
  const closed = once(child, 'close')
    .catch(() => {})
    .then(() => {
      ended = true;
    });
  const kill = () => signalGroup(child, 'SIGKILL');
  process.once('exit', kill);
  const stop = async () => {
    signalGroup(child, 'SIGTERM');
    await Promise.race([closed, sleep(STOP_MS, undefined, { ref: false })]);
    kill();
    process.off('exit', kill);
  };

  const deadlineMs = performance.now() + timeout;
  while (!(await isListening(url))) {
    if (ended || signal.aborted || performance.now() > deadlineMs) {
      const problem = ended ? `ended before ${url} was up` : `did not bring up ${url} in ${timeout / 1000} s`;
      await stop();
      signal.throwIfAborted();
      throw new AuditError(
        'target',
        `"${command}" ${problem}. Check "server" in the config file. Its last output: ${output.trim() || 'none'}`,
      );
    }
    await sleep(POLL_MS);
  }
  return { notes: [], stop };
}
