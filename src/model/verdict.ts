import type { AuditId } from './audit-id.ts';
import type { OverallVerdict, Result, Verdict } from './result.ts';
import type { Settings } from './settings.ts';

/** A game on which these were not measured does not pass. */
const REQUIRED: AuditId[] = ['refresh-rate', 'stall'];
export const WORST_FIRST: OverallVerdict[] = ['fail', 'error', 'inconclusive', 'warn', 'pass'];
const EXIT_CODES: Record<OverallVerdict, number> = { fail: 1, error: 3, inconclusive: 3, warn: 0, pass: 0 };

export const USAGE_EXIT_CODE = 2;

export const worstVerdict = (verdicts: OverallVerdict[]): OverallVerdict =>
  WORST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? 'pass';

export const isMeasured = (verdict: Verdict): boolean => verdict === 'pass' || verdict === 'warn' || verdict === 'fail';

export function countsAs(id: AuditId, verdict: Verdict, { only, strict }: Settings): OverallVerdict {
  if (verdict === 'skipped') return 'pass';
  if (strict && (verdict === 'warn' || verdict === 'inconclusive')) return 'fail';
  if (verdict === 'inconclusive' && !REQUIRED.includes(id) && !only.includes(id)) return 'warn';
  return verdict;
}

export const exitCodeOf = (results: Pick<Result, 'verdict'>[]): number =>
  EXIT_CODES[worstVerdict(results.map(({ verdict }) => verdict))];
