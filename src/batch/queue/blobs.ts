import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Redis } from 'ioredis';
import { ZipFile } from 'yazl';
import { listPaths } from '../../target/list-files.ts';
import { makeScratch } from '../../target/scratch.ts';
import { unzip } from '../../target/unzip.ts';

/** What an abandoned batch leaves in Redis goes after this long. */
export const KEEP_SECONDS = 7 * 86_400;
const DRAFT_SECONDS = 3600;

export const gameKey = (jobId: string): string => `loop-audit:game:${jobId}`;
export const reportsKey = (jobId: string): string => `loop-audit:reports:${jobId}`;

export async function zipFolder(folder: string): Promise<Readable> {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  zip.on('error', (error) => output.destroy(error));
  for (const path of await listPaths(folder)) zip.addFile(join(folder, path), path);
  zip.end();
  return output;
}

/** Stores a file as a list of pieces, so that neither side holds all of it. It appears whole or not at all. */
export async function storeBlob(redis: Redis, key: string, content: Readable): Promise<void> {
  const draft = `${key}:${randomUUID()}`;
  const append = async (piece: Buffer) => Promise.all([redis.rpush(draft, piece), redis.expire(draft, DRAFT_SECONDS)]);
  // An empty file still needs a list.
  await Promise.all([
    append(Buffer.alloc(0)),
    pipeline(content, async (pieces) => {
      for await (const piece of pieces) await append(piece);
    }),
  ]);
  await Promise.all([redis.rename(draft, key), redis.expire(key, KEEP_SECONDS)]);
}

async function* piecesOf(redis: Redis, key: string): AsyncGenerator<Buffer> {
  const count = await redis.llen(key);
  if (count === 0) throw new Error('Its files are no longer in Redis. Run the batch again.');
  for (let index = 0; index < count; index++) yield (await redis.lindexBuffer(key, index)) ?? Buffer.alloc(0);
}

export const fetchBlob = (redis: Redis, key: string, file: string): Promise<void> =>
  pipeline(piecesOf(redis, key), createWriteStream(file));

/** Unpacks a blob that `zipFolder` made. */
export async function fetchFolder(redis: Redis, key: string, folder: string): Promise<void> {
  const scratch = await makeScratch();
  try {
    const archive = join(scratch.path, 'parcel.zip');
    await fetchBlob(redis, key, archive);
    await unzip(archive, folder);
  } finally {
    await scratch.remove();
  }
}
