// npm run accuracy -- [--clones DIR] [--list FILE] [--only REGEX] [--guided] [--full] [--record] [--cache DIR]
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openCache } from './cache.js';
import { compareRows } from './changes.js';
import { findClone } from './check-out.js';
import { formatChanges, formatRow, formatSummary } from './format.js';
import { gradeGame } from './grade.js';
import { loadJudge } from './judge-saved.js';
import { readList } from './list.js';
import { readOptions } from './options.js';
import { record, requestFor } from './record.js';
import { ROOT } from './root.js';
import { summarize } from './summary.js';

/** Each chosen game, with its recording if the cache has one that may be used. */
async function planJobs(options, cache) {
  const games = (await readList(options.list)).filter(({ id }) => options.only.test(id));
  if (games.length === 0) throw new Error(`No game's id in ${options.list} matches ${options.only}.`);
  return Promise.all(
    games.map(async (game) => {
      const request = requestFor(game, options);
      return { game, request, cached: options.record ? undefined : await cache.find(game.id, request) };
    }),
  );
}

async function prepareToRecord(games, clones, cache) {
  for (const { repo } of games) findClone(repo, clones);
  if (games.length > 0 && !existsSync(join(ROOT, 'dist/cli.js'))) throw new Error('Run npm run build first.');
  // All at once, so that the run after an interrupted --record does not mix old recordings with new ones.
  for (const { id } of games) await cache.forget(id);
}

async function measure(options, signal) {
  const cache = openCache(options.cache);
  const jobs = await planJobs(options, cache);
  const judgeSaved = await loadJudge();
  const unrecorded = jobs.filter(({ cached }) => !cached).map(({ game }) => game);
  await prepareToRecord(unrecorded, options.clones, cache);
  console.error(`${unrecorded.length} to record, ${jobs.length - unrecorded.length} cached in ${options.cache}`);

  const rows = [];
  for (const { game, request, cached } of jobs) {
    signal.throwIfAborted();
    const out = cache.runFolder(game.id);
    const recording = cached ?? (await record(request, { clones: options.clones, out, signal }));
    // A CLI that crashed left nothing to judge, so the next run tries that game again.
    if (!cached && !recording.error) await cache.keep(game.id, request, recording);
    const result = recording.error ? recording : await judgeSaved(out).catch(({ message }) => ({ error: message }));
    rows.push(gradeGame(game, result, recording.seconds));
    console.log(formatRow(rows.at(-1)));
  }
  console.log(formatSummary(summarize(rows)));
  console.log(formatChanges(compareRows(await cache.lastRows(), rows)));
  await cache.keepRows(rows);
}

const interruption = new AbortController();
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.once(name, () => interruption.abort(new Error('Interrupted. To go on, run it again without --record.')));
}
try {
  await measure(readOptions(process.argv.slice(2)), interruption.signal);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
