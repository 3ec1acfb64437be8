import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { hasCode, messageOf } from '../model/errors.ts';
import type { Result } from '../model/result.ts';
import { redactTarget } from '../target/hide-secrets.ts';
import { digestOf, fingerprintOf } from './fingerprint.ts';
import { isInShard, readDone, readState, type Shard, unaudited, writeDone, writeState } from './folder.ts';
import { clearGame } from './game-files.ts';
import { type BatchJob, type Runner, UnsavedError } from './job.ts';

export interface BatchOptions {
  out: string;
  shard: Shard;
  concurrency: number;
  /** Keeps no earlier result. */
  redo: boolean;
  run: Runner;
  /** Runs a game with all of the machine's cores, where `run` shares them. */
  runAlone?: Runner;
  signal: AbortSignal;
  onResult(result: Result, wasKept: boolean): void;
  /** Something could not be written. The results are returned all the same. */
  onUnsaved(error: unknown): void;
}

/** Audits stop early to stay within the limit, so a game that used this share of it may have been cut short. */
const PRESSED_SHARE = 0.9;

const ranOutOfTime = ({ audits, cost }: Result, { settings }: BatchJob): boolean =>
  cost.frames > 0 &&
  cost.wallMs >= PRESSED_SHARE * settings.timeoutMs &&
  audits.some(({ verdict }) => verdict === 'error' || verdict === 'inconclusive');

/** Audits a shard's games side by side, but for those that an earlier command finished. Results are in list order. */
export async function runBatch(jobs: BatchJob[], options: BatchOptions): Promise<Result[]> {
  const { out, shard, concurrency, redo, run, runAlone, onResult, onUnsaved } = options;
  const earlier = await readState(out, shard);
  const round = earlier && !earlier.finished && !redo ? earlier.round : randomUUID();
  const state = {
    round,
    shard,
    games: jobs.map(({ target, name, title }) => ({ target: redactTarget(target), name, title })),
  };
  await writeState(out, { ...state, finished: false });

  const halt = new AbortController();
  const signal = AbortSignal.any([options.signal, halt.signal]);
  setMaxListeners(0, signal);

  /** No result when the game is to be audited again, alone. */
  async function audit(job: BatchJob, runner: Runner): Promise<Result | undefined> {
    const folder = join(out, job.name);
    const fingerprint = await fingerprintOf(job, out, round);
    const done = await readDone(folder);
    // An error may have been the machine's fault, so each new round tries again.
    if (done?.fingerprint === fingerprint && (done.round === round || (!redo && done.result.verdict !== 'error'))) {
      onResult(done.result, true);
      return done.result;
    }
    signal.throwIfAborted();
    await clearGame(folder);
    const result = await runner(job, folder, digestOf([round, fingerprint]), signal).catch((error) => {
      if (signal.aborted || hasCode(error, 'output')) throw error;
      return unaudited(job, messageOf(error));
    });
    if (runAlone && runner !== runAlone && ranOutOfTime(result, job)) return undefined;
    await writeDone(folder, { round, fingerprint, result }).catch((error) => {
      throw new UnsavedError(messageOf(error), result);
    });
    onResult(result, false);
    return result;
  }

  /** What stops one game from being saved, such as a full disk, would stop them all. */
  function stopAll(job: BatchJob, error: unknown): Result {
    // The other games throw this reason, so it must not carry this one's result.
    halt.abort(new Error(messageOf(error)));
    if (error instanceof UnsavedError) {
      onUnsaved(error);
      return error.result;
    }
    return unaudited(job, `${messageOf(signal.reason)} Run the same command again to go on.`);
  }

  const limit = pLimit(concurrency);
  const mine = jobs.filter((_job, position) => isInShard(position, shard));
  const attempt = (job: BatchJob, runner: Runner) => audit(job, runner).catch((error) => stopAll(job, error));
  const shared = await Promise.all(mine.map((job) => limit(attempt, job, run)));
  const results: Result[] = [];
  for (const [at, job] of mine.entries()) results.push(shared[at] ?? ((await attempt(job, runAlone ?? run)) as Result));
  if (!halt.signal.aborted) await writeState(out, { ...state, finished: true }).catch(onUnsaved);
  return results;
}
