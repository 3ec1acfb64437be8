import type { Chart, Table } from '../model/exhibit.ts';
import type { AuditResult, Finding, Result, Verdict, VerifiedFix, VerifiedPatch } from '../model/result.ts';
import { formatSite } from '../model/source.ts';
import { changesToShow, type DiffLine, diffOf, patchLines } from './changes.ts';
import {
  byUrgency,
  codeFrame,
  describeCoverage,
  describePatch,
  describeRun,
  explainVerdict,
  FINDINGS_SHOWN,
  factsOf,
  headlineExhibits,
  openFindings,
  titleOf,
} from './outline.ts';
import { clip, oneLine, plainText } from './plain-text.ts';
import { sparkline } from './sparkline.ts';

const ICONS: Record<Verdict, string> = {
  fail: '❌',
  error: '💥',
  warn: '⚠️',
  inconclusive: '❔',
  pass: '✅',
  skipped: '➖',
};

/** A pull request's comment holds 65,536 characters. */
const PATCH_LINES_SHOWN = 120;

/** Text that makes no markup, link, formula, mention or reference to an issue. */
const text = (raw: string): string =>
  clip(oneLine(raw))
    .trim()
    .replace(/[\\`*_[\]|~$#]|^[-+=]|(?<=^\d+)[.)]|:(?=\/\/|\w+:)|(?<=www)\./gi, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/@|#(?=\d)/g, '$&&#8203;');

function fenced(code: string, language = ''): string {
  const clean = plainText(code);
  const fence = '`'.repeat(Math.max(2, ...(clean.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${clean}\n${fence}`;
}

const diffBlock = (lines: DiffLine[]): string => fenced(lines.map((line) => line.text).join('\n'), 'diff');

const table = (columns: string[], rows: string[][]): string =>
  [columns, columns.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

const bullets = (facts: [string, string][]): string =>
  facts.map(([label, fact]) => `- **${label}:** ${text(fact)}`).join('\n');

function exhibitBlocks(exhibit: Table | Chart): string[] {
  const body =
    exhibit.type === 'table'
      ? table(
          exhibit.columns.map(text),
          exhibit.rows.map((row) => row.map(text)),
        )
      : exhibit.series.map(({ label, y }) => `- ${text(label)}: ${sparkline(y, exhibit)}`).join('\n');
  return [`**${text(exhibit.title)}**`, body, text((exhibit.type === 'table' && exhibit.note) || '')];
}

function findingBlocks(audit: AuditResult, finding: Finding): string[] {
  const frame = codeFrame(finding).map((line) => line.text);
  return [
    `### ${ICONS[finding.level]} ${audit.id}: ${text(finding.message)}`,
    bullets(factsOf(finding)),
    frame.length > 0 ? fenced(frame.join('\n')) : '',
    `**Fix:** ${text(finding.fix)}`,
    ...changesToShow(finding).flatMap((change) => [
      `Change ${text(formatSite(change.source))}`,
      diffBlock(diffOf(change)),
    ]),
  ];
}

function auditBlocks(audit: AuditResult): string[] {
  const findings = openFindings(audit);
  const more = findings.length - FINDINGS_SHOWN;
  return [
    ...findings.slice(0, FINDINGS_SHOWN).flatMap((finding) => findingBlocks(audit, finding)),
    more > 0 ? `${more} more in the full report.` : '',
    findings[0] ? fenced(findings[0].reproduce, 'sh') : '',
  ];
}

const outcomes = (audits: VerifiedFix['audits']): [string, string][] =>
  audits.map(({ id, before, after }) => [id, `${before} → ${after}`]);

const fixBlocks = ({ fileName, tag, cost, audits }: VerifiedFix): string[] => [
  `### Verified fix: ${text(fileName)}`,
  fenced(tag, 'html'),
  bullets([...outcomes(audits), ['Cost', cost]]),
];

function patchBlocks(patch: VerifiedPatch): string[] {
  const lines = patchLines(patch.diff);
  return [
    '### Verified patch',
    text(describePatch(patch)),
    bullets(outcomes(patch.audits)),
    diffBlock(lines.slice(0, PATCH_LINES_SHOWN)),
    lines.length > PATCH_LINES_SHOWN ? `${lines.length - PATCH_LINES_SHOWN} more lines in the file.` : '',
  ];
}

function gameBlocks(result: Result): string[] {
  const audits = byUrgency(result.audits);
  const rows = audits.map((audit) => [
    audit.id,
    `${ICONS[audit.verdict]} ${audit.verdict}`,
    text(audit.summary),
    text(describeCoverage(audit)),
  ]);
  return [
    `## ${ICONS[result.verdict]} loop-audit ${result.verdict}: ${text(titleOf(result))}`,
    text(explainVerdict(result)),
    result.error ? '' : table(['Audit', 'Verdict', 'Summary', 'Covered'], rows),
    ...audits.flatMap(headlineExhibits).flatMap(exhibitBlocks),
    ...audits.flatMap(auditBlocks),
    ...(result.patch ? patchBlocks(result.patch) : []),
    ...(result.fix ? fixBlocks(result.fix) : []),
    bullets([['Target', result.target], ...describeRun(result)]),
  ];
}

/** For a pull request or a job summary. */
export const renderMarkdown = (results: Result[]): string =>
  `${results.flatMap(gameBlocks).filter(Boolean).join('\n\n')}\n`;
