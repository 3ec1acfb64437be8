import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { type Job, Queue, QueueEvents } from 'bullmq';
import manifest from '../../../package.json' with { type: 'json' };
import type { Result } from '../../model/result.ts';
import { listFiles } from '../../target/list-files.ts';
import { parseTarget } from '../../target/parse-target.ts';
import { makeScratch } from '../../target/scratch.ts';
import { ZIP_LIMITS } from '../../target/unzip.ts';
import { copyGame } from '../game-files.ts';
import type { BatchJob, Runner } from '../job.ts';
import { fetchFolder, gameKey, KEEP_SECONDS, reportsKey, storeBlob, zipFolder } from './blobs.ts';
import { connectRedis, QUEUE_NAME, type QueuedJob } from './connection.ts';

export interface QueueDispatcher {
  run: Runner;
  close(): Promise<void>;
}

const JOB_OPTIONS = {
  attempts: 3,
  backoff: { type: 'exponential', delay: 1000 },
  removeOnComplete: { age: KEEP_SECONDS },
  removeOnFail: { age: KEEP_SECONDS },
};
const PIECE_BYTES = 2 ** 20;

async function requireSendable(kind: 'folder' | 'zip', path: string): Promise<void> {
  const files = kind === 'zip' ? [{ bytes: (await stat(path)).size }] : await listFiles(path);
  if (files.reduce((sum, { bytes }) => sum + bytes, 0) > ZIP_LIMITS.unpackedBytes) {
    throw new Error(`${path} is past the limit of ${ZIP_LIMITS.unpackedBytes / 2 ** 30} GiB for a queue.`);
  }
}

/** A runner that hands each game to whichever worker takes it. */
export async function openDispatcher(address: string, warn: (line: string) => void): Promise<QueueDispatcher> {
  const redis = await connectRedis(address, warn);
  const queue = new Queue<QueuedJob, Result>(QUEUE_NAME, { connection: redis });
  const events = new QueueEvents(QUEUE_NAME, { connection: redis });
  // The connection reports its own loss.
  queue.on('error', () => {}).setMaxListeners(0);
  events.on('error', () => {}).setMaxListeners(0);
  await events.waitUntilReady();
  if ((await queue.getWorkersCount().catch(() => 1)) === 0) {
    warn('No worker is connected yet. Start some with: loop-audit worker --queue <the same address>');
  }

  let isClosing = false;

  async function enqueue(job: BatchJob, jobId: string): Promise<Job<QueuedJob, Result>> {
    const parsed = parseTarget(job.target);
    const data: QueuedJob = { version: manifest.version, job };
    if (parsed.kind !== 'url') {
      const { path, ...upload } = parsed;
      await requireSendable(upload.kind, path);
      const zip =
        upload.kind === 'zip' ? createReadStream(path, { highWaterMark: PIECE_BYTES }) : await zipFolder(path);
      await storeBlob(redis, gameKey(jobId), zip);
      data.upload = upload;
    }
    return queue.add(job.name, data, { ...JOB_OPTIONS, jobId });
  }

  async function collect(job: BatchJob, folder: string, jobId: string): Promise<Result> {
    // An interrupted batch finds its jobs still waiting, running or done.
    const queued = (await queue.getJob(jobId)) ?? (await enqueue(job, jobId));
    try {
      const result = await queued.waitUntilFinished(events);
      const scratch = await makeScratch();
      await fetchFolder(redis, reportsKey(jobId), scratch.path)
        .then(() => copyGame(scratch.path, folder))
        .finally(scratch.remove);
      return result;
    } finally {
      if (!isClosing) await Promise.all([queued.remove(), redis.del(gameKey(jobId), reportsKey(jobId))]);
    }
  }

  return {
    async run(job, folder, key, signal) {
      signal.throwIfAborted();
      const settled = new AbortController();
      const interrupted = once(signal, 'abort', { signal: settled.signal }).then(() => Promise.reject(signal.reason));
      return Promise.race([collect(job, folder, key), interrupted]).finally(() => settled.abort());
    },
    async close() {
      isClosing = true;
      await Promise.all([events.close(), queue.close()]);
      redis.disconnect();
    },
  };
}
