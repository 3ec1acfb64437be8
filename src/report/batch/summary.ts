import { AUDIT_IDS, type AuditId } from '../../model/audit-id.ts';
import type { OverallVerdict, Result } from '../../model/result.ts';
import { WORST_FIRST } from '../../model/verdict.ts';
import { explainVerdict, firstConcern } from '../outline.ts';

/** Whether a game's folder holds a file. */
export type FileCheck = (result: Result, file: string) => boolean;

export const REPORT_FILE = 'report.html';
export const THUMBNAIL_FILE = 'thumbnail.png';

/** The one sentence that a row has room for. */
export function reasonOf(result: Result): string {
  const concern = firstConcern(result);
  if (!concern) return explainVerdict(result);
  return `${concern.audit.id}: ${concern.finding?.message ?? concern.audit.summary}`;
}

export const tally = (results: Result[]): [OverallVerdict, number][] =>
  WORST_FIRST.map((wanted): [OverallVerdict, number] => [
    wanted,
    results.filter(({ verdict }) => verdict === wanted).length,
  ]).filter(([, count]) => count > 0);

export const countGames = ({ length }: Result[]): string => `${length} ${length === 1 ? 'game' : 'games'}`;

export const auditsRun = (results: Result[]): AuditId[] =>
  AUDIT_IDS.filter((wanted) => results.some(({ audits }) => audits.some(({ id }) => id === wanted)));
