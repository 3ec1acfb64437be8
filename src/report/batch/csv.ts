import type { Result } from '../../model/result.ts';
import { titleOf } from '../outline.ts';
import { clip, oneLine } from '../plain-text.ts';
import { NOTE_FILE } from './note.ts';
import { auditsRun, type FileCheck, REPORT_FILE, reasonOf } from './summary.ts';

/** Where a cell may begin: at the start, or after a semicolon in a spreadsheet that splits on those. */
const FORMULA = /(^|;)([\s"]*[=+\-@＝＋－＠])/g;
/** Without it, Excel reads the file in the system's code page. */
const BOM = '\ufeff';

function cell(text: string): string {
  const inert = clip(oneLine(text)).trim().replace(FORMULA, "$1'$2");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export function renderCsv(results: Result[], has: FileCheck): string {
  const ids = auditsRun(results);
  const rows = results.map((result) => [
    titleOf(result),
    result.target,
    result.verdict,
    reasonOf(result),
    ...ids.map((wanted) => result.audits.find(({ id }) => id === wanted)?.verdict ?? ''),
    (result.cost.wallMs / 1000).toFixed(1),
    ...[REPORT_FILE, NOTE_FILE].map((file) => (has(result, file) ? `${result.name}/${file}` : '')),
  ]);
  const header = ['name', 'target', 'verdict', 'reason', ...ids, 'seconds', 'report', 'note'];
  return BOM + [header, ...rows].map((row) => `${row.map(cell).join(',')}\r\n`).join('');
}
