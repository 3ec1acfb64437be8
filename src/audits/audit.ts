import type { AuditId } from '../model/audit-id.ts';
import type { Exhibit } from '../model/exhibit.ts';
import type { Format1Recordings } from '../model/recordings/format-1.ts';
import type { Gameplay } from '../model/recordings/gameplay.ts';
import type { Coverage, Fault, Verdict } from '../model/result.ts';
import type { Settings } from '../model/settings.ts';
import type { SourceSite } from '../model/source.ts';
import type { Gap, RecordingId, Recordings, Trace } from '../model/trace.ts';
import { withPauseAdvice } from './portal/pause-advice.ts';

export interface Judgement {
  verdict: Verdict;
  /** One sentence. For `inconclusive` and `skipped` it says why, and what to pass. */
  summary: string;
  faults?: Fault[];
  /** What kept the measurement from being complete. With its faults accepted, such an audit is still no pass. */
  whyIncomplete?: string;
  coverage?: Partial<Coverage>;
  metrics?: Record<string, unknown>;
  exhibits?: Exhibit[];
}

/** A pure judgement of saved recordings. */
export interface Audit<Needs extends RecordingId = RecordingId, Threshold extends string = string> {
  id: AuditId;
  question: string;
  needs: Needs[];
  /** Users can change each by name. */
  thresholds: Record<Threshold, { value: number; about: string }>;
  judge(
    recordings: Pick<Recordings, Needs>,
    thresholds: Record<Threshold, number>,
    settings: Settings,
    gaps?: Gap[],
  ): Judgement;
  /** For a run that was saved when the audit needed other recordings. It returns nothing if the run lacks them. */
  judgeFormat1?(
    gameplay: Gameplay,
    recordings: Format1Recordings,
    thresholds: Record<Threshold, number>,
  ): Judgement | undefined;
}

export const defineAudit = <Needs extends RecordingId, Threshold extends string>(
  audit: Audit<Needs, Threshold>,
): Audit<Needs, Threshold> => audit;

/** An audit's thresholds, with the user's changes. */
export const thresholdsOf = ({ id, thresholds }: Audit, settings: Settings): Record<string, number> =>
  Object.fromEntries(
    Object.entries(thresholds).map(([name, { value }]) => [name, settings.thresholds[id]?.[name] ?? value]),
  );

export function verdictOf(faults: Pick<Fault, 'level'>[]): 'pass' | 'warn' | 'fail' {
  if (faults.some((fault) => fault.level === 'fail')) return 'fail';
  return faults.length > 0 ? 'warn' : 'pass';
}

/** A failure stands whatever else is unknown. A warning does not, since what was not measured might have failed. */
export function conclude(faults: Fault[], whyIncomplete: string | undefined, summary: string): Judgement {
  const verdict = verdictOf(faults);
  return whyIncomplete && verdict !== 'fail'
    ? { verdict: 'inconclusive', summary: whyIncomplete, faults, whyIncomplete }
    : { verdict, summary, faults, whyIncomplete };
}

export function judgeIfFormat1(
  audit: Audit,
  { recordings: { gameplay, format1 }, settings }: Pick<Trace, 'recordings' | 'settings'>,
): Judgement | undefined {
  return gameplay && format1 && audit.judgeFormat1?.(gameplay, format1, thresholdsOf(audit, settings));
}

/** An audit's judgement of its recordings, with what is missing from them held against it. */
export function judgeWith(
  audit: Audit,
  { recordings, gaps = [], settings }: Pick<Trace, 'recordings' | 'gaps' | 'settings'>,
): Judgement {
  const judgement = { ...audit.judge(recordings as Recordings, thresholdsOf(audit, settings), settings, gaps) };
  judgement.faults &&= withPauseAdvice(judgement.faults, { recordings, settings });
  const gap = gaps.find(({ scenario }) => audit.needs.includes(scenario));
  if (!gap || judgement.verdict === 'error') return judgement;
  const whyIncomplete = gap.reason;
  return judgement.verdict === 'fail'
    ? { ...judgement, whyIncomplete }
    : { ...judgement, verdict: 'inconclusive', summary: whyIncomplete, whyIncomplete };
}

export const failuresFirst = (faults: Fault[]): Fault[] =>
  faults.toSorted((a, b) => Number(b.level === 'fail') - Number(a.level === 'fail'));

/** The related places whose source was found. */
export const located = (places: { label: string; source?: SourceSite }[]): Fault['related'] =>
  places.flatMap(({ label, source }) => (source ? [{ label, source }] : []));
