import { failuresFirst, type Judgement, verdictOf } from '../../audits/audit.ts';
import type { AuditResult, Finding } from '../../model/result.ts';
import { isMeasured } from '../../model/verdict.ts';

/** The verdict once the user's level, ignores and baseline apply. Only a failure stands beside a doubt. */
export function settle(
  { verdict, summary, whyIncomplete }: Judgement,
  findings: Finding[],
  level?: 'fail' | 'warn' | 'off',
): Pick<AuditResult, 'verdict' | 'summary'> {
  const open = failuresFirst(findings.filter(({ accepted }) => !accepted));
  const acceptedCount = findings.length - open.length;
  const hasFaults = verdict === 'fail' || verdict === 'warn';
  // The user's level may have raised a warning that came with a doubt.
  if (!hasFaults && !(verdict === 'inconclusive' && verdictOf(open) === 'fail')) return { verdict, summary };
  const own = level && level !== 'off' ? level : verdict;
  const found = acceptedCount > 0 || !hasFaults ? verdictOf(open) : own;
  // The audit's own summary may be about a finding that is accepted.
  const headline = acceptedCount > 0 ? (open[0]?.message ?? (whyIncomplete ? '' : summary)) : summary;
  const isIncomplete = whyIncomplete && found !== 'fail';
  const tally = acceptedCount > 0 && `(${acceptedCount} of ${findings.length} accepted)`;
  return {
    verdict: isIncomplete ? 'inconclusive' : found,
    summary: [headline, isIncomplete && !headline.includes(whyIncomplete) && whyIncomplete, tally]
      .filter(Boolean)
      .join(' '),
  };
}

/** Where no audit measured anything, one that does not apply or is optional cannot make the run green. */
export function unlessUnmeasured(audits: AuditResult[]): AuditResult[] {
  if (audits.some(({ verdict }) => isMeasured(verdict))) return audits;
  if (audits.some((audit) => audit.countsAs !== 'pass' && audit.countsAs !== 'warn')) return audits;
  return audits.map((audit) => ({ ...audit, countsAs: 'inconclusive' }));
}
