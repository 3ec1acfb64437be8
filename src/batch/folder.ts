import { existsSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { writeOwn } from '../files/own-files.ts';
import type { Result } from '../model/result.ts';
import { errorResult } from '../run/judge/judge.ts';
import { redact } from '../run/redact.ts';
import { DONE_FILE } from './game-files.ts';
import type { BatchJob } from './job.ts';

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export type ListedGame = Pick<BatchJob, 'target' | 'name' | 'title'>;

/** What a batch's folder remembers, to resume it or to merge it with other shards. */
export interface BatchState {
  /** One pass over the list, however often it is interrupted. */
  round: string;
  finished: boolean;
  shard: Shard;
  /** Those of every shard. */
  games: ListedGame[];
}

/** A game's result. It is written last, so that it stands for a complete folder. */
export interface Done {
  round: string;
  fingerprint: string;
  result: Result;
}

export const BATCH_FILES = {
  html: 'index.html',
  csv: 'results.csv',
  json: 'results.json',
  junit: 'results.xml',
  sarif: 'results.sarif',
  markdown: 'results.md',
};

const STATE_FILE = /^batch-state-\d+-of-\d+\.json$/;

const stateSchema = z.object({
  round: z.string(),
  shard: z.object({ index: z.int(), count: z.int() }),
  games: z.array(z.object({ target: z.string(), name: z.string() })),
});
const doneSchema = z.object({ round: z.string(), result: z.object({ name: z.string(), verdict: z.string() }) });

export const stateFile = ({ index, count }: Shard): string => `batch-state-${index}-of-${count}.json`;
const stateFiles = (out: string): string[] =>
  existsSync(out) ? readdirSync(out).filter((name) => STATE_FILE.test(name)) : [];

/** A record that is missing or damaged only means that its work is done again. */
const readRecord = <Saved>(path: string, schema: z.ZodType): Promise<Saved | undefined> =>
  readFile(path, 'utf8')
    .then(JSON.parse)
    .then((saved) => (schema.safeParse(saved).success ? saved : undefined))
    .catch(() => undefined);

export const isInShard = (position: number, { index, count }: Shard): boolean => position % count === index - 1;
export const isBatchFile = (name: string): boolean =>
  STATE_FILE.test(name) || Object.values(BATCH_FILES).includes(name);
export const isBatchFolder = (path: string): boolean => stateFiles(path).length > 0;

export const readState = (out: string, shard: Shard) =>
  readRecord<BatchState>(join(out, stateFile(shard)), stateSchema);
export const writeState = (out: string, state: BatchState) =>
  writeOwn(out, stateFile(state.shard), JSON.stringify(state));

export async function readStates(out: string): Promise<BatchState[]> {
  const states = await Promise.all(stateFiles(out).map((name) => readRecord<BatchState>(join(out, name), stateSchema)));
  return states.flatMap((state) => state ?? []);
}

export async function readDone(folder: string): Promise<Done | undefined> {
  const done = await readRecord<Done>(join(folder, DONE_FILE), doneSchema);
  // An older result holds its target's secrets.
  return done?.result.target ? { ...done, result: redact(done.result) } : done;
}

export const writeDone = (folder: string, done: Done) => writeOwn(folder, DONE_FILE, JSON.stringify(done));

export const unaudited = ({ target, name, title }: ListedGame, why: string): Result => ({
  ...errorResult(target, why),
  name,
  title,
});
