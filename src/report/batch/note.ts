import type { AuditId } from '../../model/audit-id.ts';
import type { AuditResult, Result } from '../../model/result.ts';
import { changeLines } from '../finding-text.ts';
import { describePatch, FINDINGS_SHOWN, factLines, openFindings, titleOf } from '../outline.ts';
import { clip, oneLine, plainText } from '../plain-text.ts';

export const NOTE_FILE = 'note.txt';

export const needsNote = ({ verdict }: Result): boolean => verdict !== 'pass' && verdict !== 'warn';

const line = (text: string): string => clip(oneLine(text));

const isUnmeasured = ({ verdict }: AuditResult): boolean => verdict === 'inconclusive' || verdict === 'error';

function problemsOf(audit: AuditResult): string[][] {
  const findings = openFindings(audit);
  const worst = findings.filter(({ level }) => level === findings[0]?.level).slice(0, FINDINGS_SHOWN);
  if (worst.length === 0) return isUnmeasured(audit) ? [] : [[line(audit.summary)]];
  return worst.map((finding) => [
    ...[finding.message, ...factLines(finding), `How to fix it: ${finding.fix}`].map(line),
    ...changeLines(finding).map(plainText),
  ]);
}

/** Audits that have one reason share a line. */
function unmeasuredLines(audits: AuditResult[]): string[] {
  const unmeasured = audits.filter((audit) => isUnmeasured(audit) || audit.countsAs === 'inconclusive');
  const lines = [...new Set(unmeasured.map(({ summary }) => summary))].map((reason) => {
    const ids = unmeasured.filter(({ summary }) => summary === reason).map(({ id }) => id);
    return `- ${ids.join(', ')}: ${line(reason)}`;
  });
  return lines.length > 0 ? [['Could not be measured:', ...lines].join('\n')] : [];
}

/** What a portal sends to the developer of a game that did not pass. `submitted` is the name that they gave it. */
export function renderNote(result: Result, submitted: string, commandFor: (audits: AuditId[]) => string): string {
  const { error, patch } = result;
  const audits = error ? [] : result.audits;
  const problems = audits.filter(({ countsAs }) => countsAs === 'fail').flatMap(problemsOf);
  const deciding = audits.filter(({ countsAs }) => countsAs !== 'pass' && countsAs !== 'warn');
  const paragraphs = [
    `${clip(oneLine(titleOf(result)), 100)} did not pass the automatic checks.\nSubmitted: ${line(submitted)}`,
    ...(error ? [`It could not be checked at all. ${line(error)}`] : []),
    ...problems.map((lines, index) => `${index + 1}. ${lines.join('\n   ')}`),
    ...unmeasuredLines(audits),
    ...(patch ? [line(describePatch(patch))] : []),
    `To check a new build: ${oneLine(commandFor(deciding.map(({ id }) => id)))}`,
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
