import { existsSync, readdirSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Result } from '../model/result.ts';
import { writeWhole } from '../run/files.ts';
import { errorResult } from '../run/judge.ts';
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

const DONE_FILE = 'done.json';
const STATE_FILE = /^batch-state-\d+-of-\d+\.json$/;
/** A game's folder may be the user's own, so only these are ever removed from it. */
const OUR_FILES =
  /^(report\.(html|json|xml|sarif|md)|run\.json\.gz|note\.txt|thumbnail\.png|loop-audit-fix\.js|done\.json)(\.\d+\.tmp)?$/;

const stateFile = ({ index, count }: Shard): string => `batch-state-${index}-of-${count}.json`;
const stateFiles = (out: string): string[] =>
  existsSync(out) ? readdirSync(out).filter((name) => STATE_FILE.test(name)) : [];

/** A record that is missing or damaged only means that its work is done again. */
const readRecord = <Saved>(path: string): Promise<Saved | undefined> =>
  readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);

export const isInShard = (position: number, { index, count }: Shard): boolean => position % count === index - 1;
export const isBatchFolder = (path: string): boolean => stateFiles(path).length > 0;

export const readState = (out: string, shard: Shard) => readRecord<BatchState>(join(out, stateFile(shard)));
export const writeState = (out: string, state: BatchState) =>
  writeWhole(join(out, stateFile(state.shard)), JSON.stringify(state));

export async function readStates(out: string): Promise<BatchState[]> {
  const states = await Promise.all(stateFiles(out).map((name) => readRecord<BatchState>(join(out, name))));
  return states.flatMap((state) => state ?? []);
}

export const readDone = (folder: string) => readRecord<Done>(join(folder, DONE_FILE));
export const writeDone = (folder: string, done: Done) => writeWhole(join(folder, DONE_FILE), JSON.stringify(done));

/** Removes an earlier result, so that no stale report or note stays beside a new one. */
export async function clearGame(folder: string): Promise<void> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => OUR_FILES.test(name));
  names.sort((a, b) => Number(b === DONE_FILE) - Number(a === DONE_FILE));
  for (const name of names) await rm(join(folder, name), { force: true });
}

export const unaudited = ({ target, name, title }: ListedGame, why: string): Result => ({
  ...errorResult(target, why),
  name,
  title,
});
