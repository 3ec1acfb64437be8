import { basename } from 'node:path';
import { HELPER, instrumented, mutated, mutatedExactly, sitesIn } from './mutate.js';

const AUDIT_OF = { dt: 'refresh-rate', clamp: 'stall' };

/** What was drawn. A mutant that draws the same as the original has no fault that a player could see. */
const drawnIn = ({ recordings: { timedPlay, absences } }, kind) =>
  JSON.stringify(
    kind === 'dt'
      ? [timedPlay?.pairs.windows.slice(0, 40), timedPlay?.pairs.actions.slice(0, 6)]
      : absences?.trials.slice(0, 3).map(({ crossings }) => crossings),
  );

/** Evenly spread over the list. */
const someOf = (sites, most) =>
  sites.filter((_, at) => Math.floor((at * most) / sites.length) !== Math.floor(((at - 1) * most) / sites.length));

/** Yields a row for each of at most `most` mutants of a subject. */
export async function* mutantsOf(subject, { most, internals, signal, runFolder }) {
  const { DEFAULT_SETTINGS, judge, record, recordingsFor, saveRun } = internals;
  async function audit(only, change, options) {
    const settings = { ...DEFAULT_SETTINGS, only, localOnly: true };
    const { url, close } = await subject.open(change);
    return record(url, settings, recordingsFor(settings), { ...options, signal }).finally(close);
  }

  const files = new Map();
  const sites = [];
  function watch(path, text) {
    if (!files.has(path)) {
      files.set(
        path,
        sitesIn(text, internals).map((site) => ({ ...site, path })),
      );
      sites.push(...files.get(path));
    }
    return instrumented(text, files.get(path), (site) => sites.indexOf(site));
  }
  async function hear(url) {
    const [site, value] = new URL(url).searchParams.get('hit')?.split(',').map(Number) ?? [];
    if (sites[site]) sites[site].value = value;
  }
  const original = await audit(Object.values(AUDIT_OF), watch, { scripts: [HELPER], rewrite: hear });
  // A game that was interrupted must not be kept as one with no mutants.
  signal.throwIfAborted();
  const { audits } = judge(original);
  const before = ({ kind }) => audits.find(({ id }) => id === AUDIT_OF[kind]);
  const isClean = (site) => ['pass', 'warn'].includes(before(site).verdict);
  console.error(`${subject.id}: ${audits.map(({ id, verdict }) => `${id} ${verdict}`).join(', ')}`);
  // At 60 Hz a mutant plays as the original does, so the way into it is the same.
  const known = { gameplay: original.recordings.gameplay };

  for (const mutant of someOf(
    sites.filter((site) => site.value !== undefined && isClean(site)),
    most,
  )) {
    signal.throwIfAborted();
    const { kind, path, line } = mutant;
    const run = (mutate, scripts) =>
      audit([AUDIT_OF[kind]], (each, text) => (each === path ? mutate(text, mutant) : text), { known, scripts });
    const trace = await run(mutated);
    const [{ verdict, findings: all }] = judge(trace).audits;
    // A sound game may have warnings of its own, and the mutant may be among the statements of one.
    const isHere = ({ source }) => source?.line === line && basename(path) === basename(source.file);
    const isOld = ({ source, level }) =>
      level === 'warn' &&
      before(mutant).findings.some((old) =>
        [old, ...(old.changes ?? [])].some((each) => each.source?.line === source?.line),
      );
    const findings = all.filter((finding) => !isOld(finding) || finding.changes?.some(isHere));
    const isCaught = findings.length > 0;
    if (!isCaught && drawnIn(await run(mutatedExactly, [HELPER]), kind) === drawnIn(original, kind)) continue;
    // A run that was interrupted is no miss.
    signal.throwIfAborted();
    const { source, certainty, changes = [] } = findings[0] ?? {};
    const isBlamed = [{ source }, ...changes].some(isHere);
    if (!isBlamed) await saveRun(trace, runFolder(`${basename(path)}-${line}`));
    const seconds = trace.cost.wallMs / 1000;
    yield { seconds, id: subject.id, kind, path, line, verdict, isCaught, isBlamed, source, certainty };
  }
}

export const formatMutant = ({ id, kind, path, line, verdict, isCaught, isBlamed, source, certainty, seconds }) =>
  [
    id.padEnd(28) + `${path}:${line}`.padEnd(44) + kind,
    `${seconds.toFixed(0)} s`,
    `${verdict} (${isCaught ? 'caught' : 'missed'})`,
    source ? `${certainty} at ${isBlamed ? 'its line' : `${source.file}:${source.line}`}` : '',
  ]
    .join('\t')
    .trimEnd();

export function formatMutantSummary(rows) {
  const count = (key) => rows.filter((row) => row[key]).length;
  const astray = rows.filter(({ certainty, isBlamed }) => certainty === 'proven' && !isBlamed).length;
  return `mutants caught ${count('isCaught')}/${rows.length}, of ${new Set(rows.map(({ id }) => id)).size} games; at their line ${count('isBlamed')}; proven at another ${astray}`;
}
