import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkOut } from './check-out.js';
import { HELPER, instrumented, mutated, sitesIn } from './mutate.js';
import { serve } from './record.js';

const AUDIT_OF = { dt: 'refresh-rate', clamp: 'stall' };

/** What was drawn. A mutant that draws the same as the original has no fault that a player could see. */
const drawnIn = ({ recordings: { timedPlay, absences } }, kind) =>
  JSON.stringify(
    kind === 'dt'
      ? timedPlay?.pairs.windows.slice(0, 40)
      : absences?.trials.slice(0, 3).map(({ crossings }) => crossings),
  );

/** Evenly spread over the list. */
const someOf = (sites, most) =>
  sites.filter((_, at) => Math.floor((at * most) / sites.length) !== Math.floor(((at - 1) * most) / sites.length));

/** Yields a row for each of at most `most` mutants of a sound game. */
export async function* mutantsOf(game, { clones, most, internals, signal }) {
  const { DEFAULT_SETTINGS, judge, record, scenariosFor } = internals;
  const root = join(checkOut(game, clones), game.root);
  const sites = [];
  const scripts = new Map();
  const run = new Set();
  let mutant;
  function rewrite(path) {
    if (path.startsWith('/hit/')) return run.add(Number(path.slice('/hit/'.length))) && '';
    if (!/\.m?js$/.test(path)) return undefined;
    if (!scripts.has(path)) {
      const text = readFileSync(join(root, decodeURIComponent(path)), 'utf8');
      const own = sitesIn(text).map((site) => ({ ...site, path }));
      sites.push(...own);
      scripts.set(path, { text, own });
    }
    const { text, own } = scripts.get(path);
    if (!mutant) return instrumented(text, own, (site) => sites.indexOf(site));
    return mutant.path === path ? mutated(text, mutant) : text;
  }
  const server = await serve(root, rewrite);
  const url = `http://127.0.0.1:${server.address().port}/${encodeURI(game.entry)}`;
  const audit = (only, known) => {
    const settings = { ...DEFAULT_SETTINGS, only, localOnly: true };
    return record(url, settings, scenariosFor(settings), { known, scripts: [HELPER], signal });
  };
  try {
    const original = await audit(Object.values(AUDIT_OF));
    const before = judge(original).audits;
    const isClean = ({ kind }) => before.find(({ id }) => id === AUDIT_OF[kind]).verdict === 'pass';
    // At 60 Hz a mutant plays as the original does, so the way into it is the same.
    const known = { gameplay: original.recordings.gameplay };
    for (mutant of someOf(
      sites.filter((site, id) => run.has(id) && isClean(site)),
      most,
    )) {
      signal.throwIfAborted();
      const { kind, path, line } = mutant;
      const trace = await audit([AUDIT_OF[kind]], known);
      const [{ verdict, findings }] = judge(trace).audits;
      const isCaught = verdict === 'fail' || verdict === 'warn';
      if (!isCaught && drawnIn(trace, kind) === drawnIn(original, kind)) continue;
      const { source } = findings[0] ?? {};
      yield {
        id: game.id,
        kind,
        path,
        line,
        verdict,
        isCaught,
        isBlamed: source?.line === line && path.endsWith(source.file),
      };
    }
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

export const formatMutant = ({ id, kind, path, line, verdict, isCaught, isBlamed }) =>
  [
    id.padEnd(28) + `${path}:${line}`.padEnd(44) + kind,
    `${verdict} (${isCaught ? 'caught' : 'missed'})`,
    isBlamed ? 'at its line' : '',
  ]
    .join('\t')
    .trimEnd();

export function formatMutantSummary(rows) {
  const count = (key) => rows.filter((row) => row[key]).length;
  return `mutants caught ${count('isCaught')}/${rows.length}, of ${new Set(rows.map(({ id }) => id)).size} games; at their line ${count('isBlamed')}`;
}
