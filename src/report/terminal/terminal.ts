import type { Chart, Table } from '../../model/exhibit.ts';
import type { AuditResult, Finding, Result, VerifiedFix, VerifiedPatch } from '../../model/result.ts';
import { formatSite } from '../../model/source.ts';
import { changesToShow, diffOf } from '../changes.ts';
import {
  byUrgency,
  codeFrame,
  coverageLine,
  describePatch,
  describeRun,
  explainVerdict,
  FINDINGS_SHOWN,
  factsOf,
  headlineExhibits,
  MARKS,
  openFindings,
  titleOf,
} from '../outline.ts';
import { clip, oneLine, plainData, withoutLogCommands } from '../plain-text.ts';
import { sparkline } from '../sparkline.ts';
import { hanging, type Screen, table, tint, wrap, wrapCode } from './style.ts';

const LABEL_WIDTH = 13;

const labelled = (label: string, text: string, screen: Screen, indent = ''): string[] =>
  hanging(screen.paint.dim((indent + label).padEnd(LABEL_WIDTH)), LABEL_WIDTH, text, screen);

/** A path or a command is never broken, so that it can be copied and clicked. */
const unbroken = (label: string, text: string, { paint }: Screen): string =>
  paint.dim(label.padEnd(LABEL_WIDTH)) + oneLine(text);

function verdictLines(result: Result, screen: Screen): string[] {
  const banner = tint(result.verdict, screen).bold(result.verdict.toUpperCase());
  const title = screen.paint.bold(clip(oneLine(titleOf(result)), 80));
  const reason = clip(oneLine(explainVerdict(result)));
  return [...wrap(`${banner}  ${title}`, screen.width), ...(result.error ? [reason] : wrap(reason, screen.width))];
}

/** One line an audit. A reason that several share is given once. */
function auditLines(audits: AuditResult[], screen: Screen): string[] {
  const idWidth = Math.max(...audits.map(({ id }) => id.length));
  const verdictWidth = Math.max(...audits.map(({ verdict }) => verdict.length));
  return audits.flatMap((audit) => {
    const { id, verdict, summary } = audit;
    const first = audits.find((other) => other.summary === summary);
    const mark = `${MARKS[verdict]} ${verdict.padEnd(verdictWidth)}`;
    const label = `${tint(verdict, screen)(mark)}  ${screen.paint.bold(id.padEnd(idWidth))}  `;
    const indent = mark.length + idWidth + 4;
    const covered = coverageLine(audit);
    return [
      ...hanging(label, indent, first?.id === id ? summary : `As ${first?.id}.`, screen),
      ...(covered ? hanging(' '.repeat(indent), indent, covered, screen).map((line) => screen.paint.dim(line)) : []),
    ];
  });
}

function exhibitLines(exhibit: Table | Chart, screen: Screen): string[] {
  const title = wrap(screen.paint.bold(oneLine(exhibit.title)), screen.width);
  if (exhibit.type === 'table') {
    const note = exhibit.note ? wrap(screen.paint.dim(exhibit.note), screen.width) : [];
    return [...title, ...table(exhibit.columns, exhibit.rows, screen), ...note];
  }
  const labelWidth = Math.max(...exhibit.series.map(({ label }) => label.length)) + 2;
  const lines = exhibit.series.map(({ label, y }) => oneLine(label).padEnd(labelWidth) + sparkline(y, exhibit, 20));
  return [...title, ...lines.flatMap((line) => wrap(line, screen.width, 2))];
}

/** A long statement is wrapped, since what changes may be at its end. */
function changeLines(finding: Finding, screen: Screen): string[] {
  const tints = { removed: tint('fail', screen), added: tint('pass', screen), kept: String };
  return changesToShow(finding).flatMap((change) => [
    unbroken('  Change', formatSite(change.source), screen),
    ...diffOf(change).flatMap(({ text, kind }) => wrapCode(tints[kind](text), screen.width, 4)),
  ]);
}

function findingLines(audit: AuditResult, finding: Finding, screen: Screen): string[] {
  const { paint, width } = screen;
  const heading = tint(finding.level, screen).bold(`${MARKS[finding.level]} ${audit.id}`);
  const frame = codeFrame(finding).map(({ text, blamed }) =>
    (blamed ? paint.bold : paint.dim)(clip(`    ${oneLine(text)}`, width)),
  );
  return [
    ...wrap(`${heading} ${paint.dim(finding.kind)}`, width),
    ...wrap(clip(oneLine(finding.message)), width, 2),
    ...factsOf(finding).flatMap(([label, text]) => labelled(label, text, screen, '  ')),
    ...frame,
    ...labelled('Fix', finding.fix, screen, '  '),
    ...changeLines(finding, screen),
  ];
}

function findingBlocks(audit: AuditResult, screen: Screen): string[][] {
  const findings = openFindings(audit);
  const blocks = findings.slice(0, FINDINGS_SHOWN).map((finding) => findingLines(audit, finding, screen));
  const more = findings.length - blocks.length;
  if (more > 0) blocks.at(-1)?.push(...labelled('More', `${more} more in the report`, screen, '  '));
  blocks.at(-1)?.push(unbroken('  Reproduce', findings[0]?.reproduce ?? '', screen));
  return blocks;
}

const outcomeLines = (audits: VerifiedFix['audits'], screen: Screen): string[] =>
  audits.flatMap(({ id, before, after }) =>
    before === after ? [] : labelled('With it', `${id} gives ${after}`, screen, '  '),
  );

const patchLines = (patch: VerifiedPatch, screen: Screen): string[] => [
  ...wrap(`${tint('pass', screen).bold('Verified patch')}: ${oneLine(describePatch(patch))}`, screen.width),
  ...outcomeLines(patch.audits, screen),
];

const fixLines = ({ fileName, tag, cost, audits }: VerifiedFix, screen: Screen): string[] => [
  ...wrap(`${tint('pass', screen).bold('Verified fix')}: ${fileName}, written beside the report`, screen.width),
  ...outcomeLines(audits, screen),
  unbroken('  Add', tag, screen),
  ...labelled('Cost', cost, screen, '  '),
];

/** The last screen is the furthest that the driver got. */
function screenLines({ screens = [] }: Result, screen: Screen): string[] {
  const last = screens.at(-1);
  if (!last) return [];
  const text = `${screens.length}, shown in the HTML report. To go on from the last, add steps to this command:`;
  return [...labelled('Screens', text, screen), unbroken('', last.command, screen)];
}

function joinBlocks(blocks: string[][]): string {
  const text = blocks.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
  return withoutLogCommands(text);
}

/** The report for a terminal or a log. `files` are the reports that were written. */
export function renderTerminal(raw: Result, screen: Screen, files: string[] = []): string {
  const result = plainData(raw);
  const audits = byUrgency(result.audits);
  const blocks = result.error
    ? [verdictLines(result, screen), result.notes.flatMap((note) => labelled('Note', note, screen))]
    : [
        verdictLines(result, screen),
        auditLines(audits, screen),
        ...audits.flatMap(headlineExhibits).map((exhibit) => exhibitLines(exhibit, screen)),
        ...audits.flatMap((audit) => findingBlocks(audit, screen)),
        screenLines(result, screen),
        result.patch ? patchLines(result.patch, screen) : [],
        result.fix ? fixLines(result.fix, screen) : [],
        [
          ...describeRun(result).flatMap(([label, text]) => labelled(label, text, screen)),
          ...files.map((file, index) => unbroken(index === 0 ? 'Report' : '', file, screen)),
        ],
      ];
  return joinBlocks(blocks);
}

/** Each game's verdict again, after the reports of several. */
export const renderTally = (results: Result[], screen: Screen): string =>
  joinBlocks([results.flatMap((result) => verdictLines(result, screen))]);
