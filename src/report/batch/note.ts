import type { AuditId } from '../../model/audit-id.ts';
import type { AuditResult, Result } from '../../model/result.ts';
import { FINDINGS_SHOWN, factLines, openFindings, titleOf } from '../outline.ts';
import { clip, oneLine } from '../plain-text.ts';

export const NOTE_FILE = 'note.txt';

function problemsOf(audit: AuditResult): string[][] {
  const findings = openFindings(audit);
  const worst = findings.filter(({ level }) => level === findings[0]?.level).slice(0, FINDINGS_SHOWN);
  if (worst.length === 0) return [[audit.summary]];
  return worst.map((finding) => [finding.message, ...factLines(finding), `How to fix it: ${finding.fix}`]);
}

/** What a portal sends to a failing game's developer. It names no path of the machine that ran the audit. */
export function renderNote(result: Result, commandFor: (audits: AuditId[]) => string): string {
  const failed = result.audits.filter(({ countsAs }) => countsAs === 'fail');
  const problems = failed.flatMap(problemsOf).map((lines, index) => {
    const text = lines.map((line) => clip(oneLine(line))).join('\n   ');
    return `${index + 1}. ${text}`;
  });
  const opening = `${clip(oneLine(titleOf(result)), 100)} did not pass the automatic checks.`;
  const closing = `To check a new build: ${oneLine(commandFor(failed.map(({ id }) => id)))}`;
  return `${[opening, ...problems, closing].join('\n\n')}\n`;
}
