import { join, resolve } from 'node:path';
import { requireReplaceable } from '../files/own-files.ts';
import { AuditError, messageOf } from '../model/errors.ts';
import type { Result } from '../model/result.ts';
import { type BatchState, isInShard, readDone, readStates, unaudited } from './folder.ts';
import { clearGame, copyGame, ownFilesIn } from './game-files.ts';

type Part = BatchState & { folder: string };

function refuse(problem: string): never {
  throw new AuditError('usage', `Cannot merge: ${problem}`);
}

async function readParts(folder: string): Promise<Part[]> {
  const states = (await readStates(folder)).filter(({ shard }) => shard.count > 1);
  if (states.length === 0) refuse(`${folder} holds no shard. Give the folders that "batch --shard" wrote.`);
  return states.map((state) => ({ ...state, folder }));
}

/** Paths differ from machine to machine, so lists are compared by their games' names. */
const outlineOf = ({ shard, games }: Part): string => JSON.stringify([shard.count, games.map(({ name }) => name)]);

function requireWhole(first: Part, parts: Part[]): void {
  const stranger = parts.find((part) => outlineOf(part) !== outlineOf(first));
  if (stranger) refuse(`${stranger.folder} and ${first.folder} hold shards of different lists or splits.`);
  const unfinished = parts.find(({ finished }) => !finished);
  if (unfinished) refuse(`the shard in ${unfinished.folder} did not finish. Run its command again.`);
  for (let index = 1; index <= first.shard.count; index++) {
    const { length } = parts.filter(({ shard }) => shard.index === index);
    if (length !== 1) refuse(`shard ${index}/${first.shard.count} is ${length === 0 ? 'missing' : 'given twice'}.`);
  }
}

/** Gathers every shard's reports into `out`, and returns the results in the list's order. */
export async function mergeShards(
  folders: string[],
  out: string,
  onUnsaved: (error: unknown) => void,
): Promise<Result[]> {
  const parts = (await Promise.all(folders.map(readParts))).flat();
  const first = parts[0] ?? refuse('give the folders that "batch --shard" wrote.');
  requireWhole(first, parts);
  const moves = first.games.map((game, position) => {
    const { folder } = parts.find((part) => isInShard(position, part.shard)) ?? first;
    if (/[\\/]|^\./.test(game.name)) refuse(`${folder} is damaged.`);
    return { game, folder, from: join(folder, game.name), to: join(out, game.name) };
  });
  for (const { from, to } of moves) await requireReplaceable(to, await ownFilesIn(from));
  const results: Result[] = [];
  for (const { game, folder, from, to } of moves) {
    const done = await readDone(from);
    if (resolve(from) !== resolve(to)) {
      await clearGame(to)
        .then(() => done && copyGame(from, to))
        .catch((error) => onUnsaved(new AuditError('output', `Cannot write ${to} (${messageOf(error)}).`)));
    }
    results.push(done?.result ?? unaudited(game, `Its result is missing from ${folder}.`));
  }
  return results;
}
