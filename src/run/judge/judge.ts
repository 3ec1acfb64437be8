import { type Audit, type Judgement, judgeIfFormat1, judgeWith } from '../../audits/audit.ts';
import { AUDITS } from '../../audits/index.ts';
import type { AuditId } from '../../model/audit-id.ts';
import { describeInput } from '../../model/controls.ts';
import { messageOf } from '../../model/errors.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { AuditResult, Fault, Finding, Result } from '../../model/result.ts';
import type { Ignore, Settings } from '../../model/settings.ts';
import { formatSteps } from '../../model/step-text.ts';
import type { RecordingId, Trace } from '../../model/trace.ts';
import { countsAs, worstVerdict } from '../../model/verdict.ts';
import { type Baseline, type KnownFinding, knownFindings } from '../baseline/baseline.ts';
import { knownAmong } from '../baseline/known-findings.ts';
import { withoutLogin } from '../redact.ts';
import { coverageOf } from './coverage.ts';
import { namingOf, screenshotsOf } from './entities.ts';
import { findingIds } from './finding-id.ts';
import { findingsWithParts } from './finding-parts.ts';
import { reproduceCommand } from './reproduce.ts';
import { screensSeen } from './screens-seen.ts';
import { settle, unlessUnmeasured } from './settle.ts';

export const selectAudits = ({ only, skip, levels }: Settings, audits = AUDITS): Audit[] =>
  audits.filter(({ id }) => !skip.includes(id) && (only.length > 0 ? only.includes(id) : levels[id] !== 'off'));

export const recordingsFor = (settings: Settings): RecordingId[] => [
  ...new Set(selectAudits(settings).flatMap(({ needs }) => needs)),
];

function runAudit(audit: Audit, trace: Trace): Judgement {
  const { error, recordings, failures } = trace;
  if (error) return { verdict: 'error', summary: error };
  const failed = audit.needs.includes('gameplay') && recordings.gameplay?.failedStep;
  if (failed) {
    const summary = `Step ${failed.number}, "${formatSteps([failed.step])}", failed. ${failed.reason}`;
    return { verdict: 'error', summary };
  }
  const missing = audit.needs.find((id) => recordings[id] === undefined);
  if (missing) {
    const older = judgeIfFormat1(audit, trace);
    if (older) return older;
    const unrecorded = `This run did not record what ${audit.id} needs. Audit the game again with --only ${audit.id}.`;
    return { verdict: 'error', summary: failures[missing] ?? unrecorded };
  }
  try {
    return judgeWith(audit, trace);
  } catch (thrown) {
    return { verdict: 'error', summary: `The audit itself broke, which is a bug in loop-audit: ${messageOf(thrown)}` };
  }
}

const covers = (ignore: Ignore, audit: AuditId, { kind, entity, source }: Fault): boolean =>
  ignore.audit === audit &&
  (ignore.kind === undefined || ignore.kind === kind) &&
  (ignore.entity === undefined || (entity?.includes(ignore.entity) ?? false)) &&
  (ignore.file === undefined || (source?.file.includes(ignore.file) ?? false));

function findingsOf(audit: AuditId, faults: Fault[], trace: Trace, known: KnownFinding[]): Finding[] {
  const { target, settings } = trace;
  const ids = findingIds(audit, faults);
  const reproduce = reproduceCommand(target, audit, settings);
  const level = settings.levels[audit];
  const findings = faults.map(({ parts, ...fault }, index) => ({
    id: ids[index] ?? '',
    ...fault,
    ...namingOf(audit, fault, trace),
    ...(level && level !== 'off' && { level }),
    reproduce,
  }));
  const inBaseline = knownAmong(findings, known);
  return findings.map((finding, index) => {
    // An ignore may know the entity by the audit's own word for it.
    const spellings = [finding, faults[index] as Fault];
    const ignore = settings.ignores.find((entry) => spellings.some((each) => covers(entry, audit, each)));
    const accepted = ignore?.reason ?? (inBaseline.includes(finding) ? 'It is in the baseline.' : undefined);
    return accepted ? { ...finding, accepted } : finding;
  });
}

function judgeAudit(audit: Audit, trace: Trace, known: KnownFinding[]): AuditResult {
  const { id, question } = audit;
  const judgement = runAudit(audit, trace);
  const { faults = [], metrics = {}, exhibits = [] } = judgement;
  const findings = findingsWithParts(faults, (some) => findingsOf(id, some, trace, known));
  const { verdict, summary } = settle(judgement, findings, trace.settings.levels[id]);
  return {
    id,
    question,
    verdict,
    countsAs: countsAs(id, verdict, trace.settings),
    summary,
    findings,
    coverage: coverageOf(audit, judgement, trace),
    metrics,
    exhibits,
  };
}

const aboutGame = ({ state, title, screenshot, start, found, controls }: Gameplay): Partial<Result> => ({
  ...(title && { title }),
  ...(screenshot && { thumbnail: screenshot }),
  ...(state !== 'not-reached' && {
    play: { start: formatSteps(start), found, exercised: [...new Set(controls.flatMap(describeInput))] },
  }),
});

/** Judges a trace by its own settings. It needs no browser and reads no file. */
export function judge(trace: Trace, baseline?: Baseline, available = AUDITS): Result {
  const { target, name, title, settings, recordings, error, fix, patch, notes, cost } = trace;
  const known = knownFindings(baseline, name);
  const audits = unlessUnmeasured(selectAudits(settings, available).map((audit) => judgeAudit(audit, trace, known)));
  const screenshots = screenshotsOf(audits, trace);
  return {
    schemaVersion: 1,
    target,
    name,
    verdict: worstVerdict(audits.map((audit) => audit.countsAs)),
    ...(error && { error }),
    audits,
    ...(recordings.gameplay && aboutGame(recordings.gameplay)),
    ...(recordings.gameplay?.state === 'not-reached' && { screens: screensSeen(recordings.gameplay, trace) }),
    ...(screenshots.length > 0 && { screenshots }),
    ...(title && { title }),
    ...(fix && { fix }),
    ...(patch && { patch }),
    notes,
    cost,
  };
}

/** The result of a command that did not get as far as a run. */
export const errorResult = (target: string, error: string): Result => ({
  schemaVersion: 1,
  target: withoutLogin(target),
  name: withoutLogin(target),
  verdict: 'error',
  error: withoutLogin(error),
  audits: [],
  notes: [],
  cost: { wallMs: 0, simulatedMs: 0, frames: 0, loads: 0 },
});
