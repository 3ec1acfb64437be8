import type { Chart, Table } from '../model/exhibit.ts';
import { formatAmount } from '../model/format.ts';
import type { AuditResult, Cost, Finding, Result, Verdict, VerifiedPatch } from '../model/result.ts';
import { formatSite, type SourceSite } from '../model/source.ts';
import { describeCertainty } from './changes.ts';

const BY_URGENCY: Verdict[] = ['fail', 'error', 'warn', 'inconclusive', 'pass', 'skipped'];
const LEADS = { fail: 'Failed', error: 'Could not run', inconclusive: 'Could not be measured', warn: 'Warned' };

/** Short formats give this many findings of an audit; the HTML and JSON reports give all. */
export const FINDINGS_SHOWN = 3;

export const MARKS: Record<Verdict, string> = {
  fail: '✗',
  error: '!',
  warn: '▲',
  inconclusive: '?',
  pass: '✓',
  skipped: '–',
};

export const titleOf = ({ title, name }: Result): string => title?.trim() || name;

export const byUrgency = (audits: AuditResult[]): AuditResult[] =>
  audits.toSorted((a, b) => BY_URGENCY.indexOf(a.verdict) - BY_URGENCY.indexOf(b.verdict));

/** The findings that count, failures first. */
export const openFindings = ({ findings }: AuditResult): Finding[] =>
  findings
    .filter(({ accepted }) => !accepted)
    .toSorted((a, b) => BY_URGENCY.indexOf(a.level) - BY_URGENCY.indexOf(b.level));

export const headlineExhibits = ({ exhibits }: AuditResult): (Table | Chart)[] =>
  exhibits.filter((exhibit): exhibit is Table | Chart => 'headline' in exhibit && exhibit.headline === true);

/** Why the game has its verdict, in a line. */
export function explainVerdict({ audits, verdict, error }: Result): string {
  if (error) return error;
  const idsWith = (wanted: string) => audits.filter((audit) => audit.verdict === wanted).map(({ id }) => id);
  const clauses = Object.entries(LEADS).flatMap(([wanted, lead]) => {
    const ids = idsWith(wanted);
    return ids.length === 0 ? [] : [`${lead}: ${ids.length > 4 ? `${ids.length} audits` : ids.join(', ')}.`];
  });
  const passed = idsWith('pass').length;
  if (clauses.length === 0) {
    return passed === 0 ? 'No audit applies to this game.' : `${passed} ${passed === 1 ? 'audit' : 'audits'} passed.`;
  }
  const byStrictness = verdict === 'fail' && idsWith('fail').length === 0;
  return [...clauses, ...(byStrictness ? ['That fails under --strict.'] : [])].join(' ');
}

/** The audit that decided the verdict, and its worst finding if it has one. */
export function firstConcern({
  audits,
  verdict,
  error,
}: Result): { audit: AuditResult; finding?: Finding } | undefined {
  if (error || verdict === 'pass') return undefined;
  const audit = byUrgency(audits).find(({ countsAs }) => countsAs === verdict);
  return audit && { audit, finding: openFindings(audit)[0] };
}

export const describeSite = (site: SourceSite): string =>
  [
    formatSite(site),
    site.functionName && `in ${site.functionName}`,
    site.owner === 'engine' && `(${site.engine ?? 'engine'} code)`,
  ]
    .filter(Boolean)
    .join(' ');

export function codeFrame({ source }: Finding): { text: string; blamed: boolean }[] {
  if (!source) return [];
  const { frame, line } = source;
  const digits = String(frame.at(-1)?.line ?? '').length;
  const indent = Math.min(...frame.map(({ text }) => text.search(/\S/)).filter((column) => column >= 0));
  return frame.map((entry) => ({
    text: `${entry.line === line ? '>' : ' '} ${String(entry.line).padStart(digits)} | ${entry.text.slice(indent)}`.trimEnd(),
    blamed: entry.line === line,
  }));
}

/** A finding's facts as labelled lines, for every format. */
export function factsOf(finding: Finding): [string, string][] {
  const { entity, appearance, measured, expected, source, related = [], retainers } = finding;
  const facts: [string, string | undefined][] = [
    ['Entity', appearance ? `${entity}, drawn as ${appearance}` : entity],
    ['Measured', measured],
    ['Expected', expected],
    ['Held by', retainers?.join(' → ')],
    ...related.map((other): [string, string] => ['See also', `${other.label}: ${describeSite(other.source)}`]),
    ['Source', source && describeSite(source)],
    ['Certainty', describeCertainty(finding)],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

export const factLines = (finding: Finding): string[] => factsOf(finding).map(([label, text]) => `${label}: ${text}`);

export const describePatch = ({ fileName }: VerifiedPatch): string =>
  `${fileName}, written beside the report, is a patch for git apply. With it the game was audited again, and it plays as before at the reference rate.`;

export function describePlay({ play }: Result): [string, string][] {
  if (!play) return [];
  const lines: [string, string][] = [
    [play.found ? 'Steps found' : 'Steps given', play.start || (play.found ? 'none needed: it starts by itself' : '')],
    ['Played with', play.exercised.join(', ')],
  ];
  return lines.filter(([, text]) => text);
}

export const formatSeconds = (durationMs: number): string =>
  `${durationMs >= 100_000 ? Math.round(durationMs / 1000) : Number((durationMs / 1000).toFixed(durationMs < 1000 ? 2 : 1))} s`;

/** What an audit compared and what it could not, in a line. It leaves out what the summary says already. */
export function describeCoverage({ coverage, summary }: AuditResult): string {
  const { playedMs, controls = [], unusedControls = [], signals, codeShare, cut = [] } = coverage ?? {};
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
  const parts = [
    playedMs && `${Math.round(playedMs / 1000)} s of play`,
    controls.length > 0 && counted(controls.length, 'control'),
    signals && counted(signals, 'signal'),
    codeShare && `${Math.round(100 * codeShare)}% of the game’s code`,
  ].filter(Boolean);
  return [
    parts.length > 0 && `${parts.join(', ')}.`,
    unusedControls.length > 0 && `No action to compare for: ${unusedControls.join(', ')}.`,
    ...cut.filter((reason) => !summary.includes(reason)),
  ]
    .filter(Boolean)
    .join(' ');
}

/** The same with its label, for a format that has no column for it. */
export function coverageLine(audit: AuditResult): string {
  const covered = describeCoverage(audit);
  return covered && `Covered: ${covered}`;
}

const describeCost = ({ wallMs, simulatedMs, frames }: Cost): string =>
  `${formatSeconds(simulatedMs)} of play (${formatAmount(frames, 'count')} frames) in ${formatSeconds(wallMs)}`;

/** How the game was played, and what that took, as labelled lines. */
export const describeRun = (result: Result): [string, string][] => [
  ...describePlay(result),
  ...result.notes.map((note): [string, string] => ['Note', note]),
  ['Simulated', describeCost(result.cost)],
];
