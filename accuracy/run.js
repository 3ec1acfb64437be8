// npm run accuracy -- [--clones DIR] [--list FILE] [--only REGEX] [--guided] [--full] [--record] [--cache DIR] [--mutants N]
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openCache } from './cache.js';
import { compareRows } from './changes.js';
import { findClone } from './check-out.js';
import { formatChanges, formatRow, formatSummary } from './format.js';
import { gradeGame } from './grade.js';
import { readList } from './list.js';
import { loadInternals } from './load-internals.js';
import { formatMutant, formatMutantSummary, mutantsOf } from './mutants.js';
import { readOptions } from './options.js';
import { record, requestFor } from './record.js';
import { ROOT } from './root.js';
import { FIXTURE_SUBJECTS, realSubject } from './subjects.js';
import { summarize } from './summary.js';

async function chosenGames({ list, only }) {
  const games = (await readList(list)).filter(({ id }) => only.test(id));
  if (games.length === 0) throw new Error(`No game's id in ${list} matches ${only}.`);
  return games;
}

/** Each chosen game, with its recording if the cache has one that may be used. */
async function planJobs(options, cache) {
  const games = await chosenGames(options);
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
  const { judge, loadRun, runFileAt } = await loadInternals();
  const judgeSaved = async (folder) => judge(await loadRun(runFileAt(folder)));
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

async function measureMutants(options, signal) {
  const most = Number(options.mutants);
  if (!(most >= 1)) throw new Error('--mutants takes the most mutants to make of one game, such as 20.');
  const internals = await loadInternals();
  const rows = [];
  const games = (await readList(options.list)).filter(({ timing }) => timing === 'independent');
  const subjects = [...FIXTURE_SUBJECTS, ...games.map((game) => realSubject(game, options.clones))].filter(({ id }) =>
    options.only.test(id),
  );
  if (subjects.length === 0) throw new Error(`No sound game's id in ${options.list} matches ${options.only}.`);
  const cache = openCache(options.cache);
  for (const subject of subjects) {
    const id = `${subject.id}-mutants`;
    let own = options.record ? undefined : await cache.find(id, { most });
    for (const row of own ?? []) console.log(formatMutant(row));
    if (!own) {
      own = [];
      await cache.forget(id);
      const runFolder = (name) => join(cache.runFolder(id), name);
      for await (const row of mutantsOf(subject, { most, internals, signal, runFolder })) {
        own.push(row);
        console.log(formatMutant(row));
      }
      await cache.keep(id, { most }, own);
    }
    rows.push(...own);
  }
  console.log(formatMutantSummary(rows));
}

const interruption = new AbortController();
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.once(name, () => interruption.abort(new Error('Interrupted. To go on, run it again without --record.')));
}
try {
  const options = readOptions(process.argv.slice(2));
  await (options.mutants === undefined ? measure : measureMutants)(options, interruption.signal);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
