import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { FORMATS } from '../config/options.ts';
import { isReplaceable, writeOwn } from '../files/own-files.ts';
import { NOTE_FILE } from '../report/batch/note.ts';
import { THUMBNAIL_FILE } from '../report/batch/summary.ts';
import { outputFiles } from '../run/output/output-files.ts';
import type { BatchJob } from './job.ts';

export const DONE_FILE = 'done.json';

/** The first stands for a complete folder, and the last is known as ours only beside its saved run. */
const BATCH_ONLY = [DONE_FILE, NOTE_FILE, THUMBNAIL_FILE];
const DRAFT = /\.\d+\.tmp$/;

/** What a batch may write into this game's folder. */
export const gameFiles = ({ settings, formats }: Pick<BatchJob, 'settings' | 'formats'>): string[] => [
  ...BATCH_ONLY,
  ...outputFiles(settings, formats),
];

const ANY_GAME_FILES = [...BATCH_ONLY, ...outputFiles({ tryFix: true, heapSnapshot: true }, [...FORMATS])];

export const isGameFile = (name: string): boolean => ANY_GAME_FILES.includes(name.replace(DRAFT, ''));

/** The files of ours in a game's folder, which may also hold the user's. */
export async function ownFilesIn(folder: string): Promise<string[]> {
  const present = await readdir(folder).catch((): string[] => []);
  const names = ANY_GAME_FILES.filter((name) => present.includes(name));
  const areOurs = await Promise.all(names.map((name) => isReplaceable(join(folder, name))));
  return names.filter((_name, index) => areOurs[index]);
}

/** Removes an earlier result, so that no stale report or note stays beside a new one. */
export async function clearGame(folder: string): Promise<void> {
  const drafts = (await readdir(folder).catch(() => [])).filter((name) => DRAFT.test(name) && isGameFile(name));
  for (const name of [...(await ownFilesIn(folder)), ...drafts]) await rm(join(folder, name), { force: true });
}

/** Copies a game's result, and nothing else that lies beside it. */
export async function copyGame(from: string, to: string): Promise<void> {
  for (const name of (await ownFilesIn(from)).reverse()) await writeOwn(to, name, await readFile(join(from, name)));
}
