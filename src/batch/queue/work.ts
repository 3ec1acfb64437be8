import { once, setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { type Job, UnrecoverableError, WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import manifest from '../../../package.json' with { type: 'json' };
import type { Result } from '../../model/result.ts';
import { tryParseTarget } from '../../target/parse-target.ts';
import { makeScratch } from '../../target/scratch.ts';
import type { Machine } from '../job.ts';
import { runJob } from '../run-job.ts';
import { fetchBlob, fetchFolder, gameKey, reportsKey, storeBlob, zipFolder } from './blobs.ts';
import { connectRedis, QUEUE_NAME, type QueuedJob } from './connection.ts';

export interface WorkOptions {
  machine: Machine;
  concurrency: number;
  signal: AbortSignal;
  log(line: string): void;
}

/** Games run in other processes, so this one renews its locks on time and a dead worker is noticed soon. */
const RECOVERY = { lockDuration: 8000, lockRenewTime: 2000, stalledInterval: 2000, maxStalledCount: 2 };

/** Brings the game to this machine. A job can name a URL or its own upload, and nothing on the worker's disk. */
async function fetchGame(redis: Redis, { id = '', data }: Job<QueuedJob>, scratch: string): Promise<string> {
  const { job, upload, version } = data;
  if (version !== manifest.version) {
    throw new Error(`The batch runs loop-audit ${version} and a worker ${manifest.version}. Use one version.`);
  }
  if (upload ? upload.page?.split(/[\\/]/).includes('..') : tryParseTarget(job.target)?.kind !== 'url') {
    throw new UnrecoverableError(`A worker does not open ${job.target} on its own disk.`);
  }
  if (!upload) return job.target;
  const path = join(scratch, upload.kind === 'zip' ? 'game.zip' : 'game');
  await (upload.kind === 'zip' ? fetchBlob : fetchFolder)(redis, gameKey(id), path);
  return join(path, upload.page ?? '') + upload.suffix.replace(/^(?![?#]).*/s, '');
}

/** Takes jobs until the signal aborts. Those in hand then go back to the queue. */
export async function work(address: string, { machine, concurrency, signal, log }: WorkOptions): Promise<void> {
  const redis = await connectRedis(address, log);
  setMaxListeners(0, signal);

  async function perform(queued: Job<QueuedJob>, token?: string): Promise<Result> {
    const { job } = queued.data;
    const scratch = await makeScratch();
    log(`Auditing ${job.name}`);
    try {
      const folder = join(scratch.path, 'reports');
      const source = await fetchGame(redis, queued, scratch.path);
      const result = await runJob({ job, source, folder, machine }, signal);
      await storeBlob(redis, reportsKey(queued.id ?? ''), await zipFolder(folder));
      return result;
    } catch (error) {
      if (!signal.aborted) throw error;
      await queued.moveToWait(token);
      throw new WaitingError();
    } finally {
      await scratch.remove();
    }
  }

  const worker = new Worker<QueuedJob, Result>(QUEUE_NAME, perform, { connection: redis, concurrency, ...RECOVERY });
  worker.on('completed', ({ name }, { verdict }) => log(`${name}: ${verdict}`));
  worker.on('failed', (queued, { message }) => log(`${queued?.name}: ${message}`));
  // The connection reports its own loss.
  worker.on('error', () => {});
  await worker.waitUntilReady();
  log(`Waiting for games, ${concurrency} at a time.`);
  if (!signal.aborted) await once(signal, 'abort');
  await worker.close(redis.status !== 'ready');
  redis.disconnect();
}
