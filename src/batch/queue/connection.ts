import { Redis } from 'ioredis';
import { AuditError, messageOf } from '../../model/errors.ts';
import type { BatchJob } from '../job.ts';

export const QUEUE_NAME = 'loop-audit';

/** What a worker is given. A local game's files wait in Redis under the job's id. */
export interface QueuedJob {
  version: string;
  job: BatchJob;
  upload?: { kind: 'folder' | 'zip'; page?: string; suffix: string };
}

const RECONNECT_MS = 1000;

/** Fails at once when the server is not there, and waits for it when it goes away later. */
export async function connectRedis(address: string, warn: (line: string) => void): Promise<Redis> {
  if (!/^rediss?:\/\//.test(address) || !URL.canParse(address)) {
    throw new AuditError('usage', '--queue: give a Redis address, such as redis://localhost:6379.');
  }
  // The address may hold a password, so messages name the host alone.
  const { host } = new URL(address);
  const redis = new Redis(address, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
  });
  const refused = new Promise<never>((_resolve, reject) => redis.on('error', reject));
  try {
    await Promise.race([refused, redis.connect()]);
  } catch (error) {
    redis.disconnect();
    const cause = messageOf(error) || 'no connection';
    throw new AuditError('output', `Cannot use the Redis server at ${host} (${cause}). Check --queue.`);
  }
  let isUp = true;
  redis.on('ready', () => {
    isUp = true;
  });
  redis.on('reconnecting', () => {
    if (isUp) warn(`Lost the Redis server at ${host}; waiting for it.`);
    isUp = false;
  });
  return redis;
}
