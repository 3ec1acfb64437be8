import { fork } from 'node:child_process';
import { availableParallelism, totalmem } from 'node:os';
import { findBrowser } from '../browser/find-browser.ts';
import { launchHost } from '../browser/launch.ts';
import { AuditError } from '../model/errors.ts';
import type { Result } from '../model/result.ts';
import { watchLimits } from '../run/record/limits.ts';
import { sweepScratch } from '../target/scratch.ts';
import { type Machine, type Order, type Reply, UnsavedError } from './job.ts';

/** The build puts job-process.ts there. */
const JOB_PROCESS = new URL('./job.js', import.meta.url);
/** Past a game's own limit, for judging and writing. */
const GRACE_MS = 60_000;
const EXIT_LIMIT_MS = 5000;
const MEMORY_PER_GAME_BYTES = 1.5 * 2 ** 30;

export function defaultConcurrency(): number {
  const memoryBytes = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memoryBytes / MEMORY_PER_GAME_BYTES)));
}

/** Starts the browser once, so that a missing browser or sandbox stops the command and not each game. */
export async function prepareMachine(
  options: Machine,
  concurrency: number,
  timeoutMs: number,
  interruption: AbortSignal,
): Promise<Machine> {
  const browserPath = await findBrowser(options.browserPath);
  const sandbox = options.sandbox ?? 'required';
  const { signal, release } = watchLimits(timeoutMs, interruption);
  await (await launchHost({ browserPath, sandbox, signal }).finally(release)).close();
  const parallelSessions = concurrency > 1 ? Math.ceil(availableParallelism() / concurrency) : undefined;
  return { browserPath, sandbox, parallelSessions };
}

/** Audits a game in a process and a browser of its own, so that nothing it does can cost another game. */
export async function runJob(order: Order, signal: AbortSignal): Promise<Result> {
  signal.throwIfAborted();
  const child = fork(JOB_PROCESS, { stdio: ['ignore', 'ignore', 'ignore', 'ipc'], execArgv: [] });
  let reply: Reply | undefined;
  const stop = () => {
    if (child.connected) child.disconnect();
    setTimeout(() => child.kill('SIGKILL'), EXIT_LIMIT_MS).unref();
  };
  const limit = setTimeout(
    () => {
      reply ??= { problem: 'The audit did not end at its time limit and was stopped.', isOutput: false };
      stop();
    },
    order.job.settings.timeoutMs * (order.job.settings.tryFix ? 2 : 1) + GRACE_MS,
  );
  signal.addEventListener('abort', stop);
  child.on('message', (message: Reply) => {
    reply = message;
  });
  const ending = await new Promise((resolve) => {
    child.on('error', ({ message }) => resolve(message));
    child.on('exit', (code, name) => resolve(name ?? `exit code ${code}`));
    child.send(order);
  });
  clearTimeout(limit);
  signal.removeEventListener('abort', stop);
  if (reply && 'result' in reply) return reply.result;
  await sweepScratch();
  signal.throwIfAborted();
  const problem =
    reply?.problem ?? `The audit's process died (${ending}), as when memory runs out. Run the batch again.`;
  if (reply?.unsaved) throw new UnsavedError(problem, reply.unsaved);
  throw new AuditError(reply?.isOutput ? 'output' : 'crash', problem);
}
