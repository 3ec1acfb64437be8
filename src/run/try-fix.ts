import type { AuditId } from '../model/audit-id.ts';
import type { AuditResult, Cost } from '../model/result.ts';
import type { Trace } from '../model/trace.ts';
import { type DropInPart, dropIn } from './drop-in.ts';
import { judge, scenariosFor } from './judge.ts';
import { type RecordOptions, record } from './record.ts';

const CURABLE: AuditId[] = ['refresh-rate', 'stall'];

const isFaulty = (audits: AuditResult[], id: AuditId): boolean =>
  audits.some((audit) => audit.id === id && (audit.verdict === 'fail' || audit.verdict === 'warn'));

const addCosts = (a: Cost, b: Cost): Cost => ({
  wallMs: a.wallMs + b.wallMs,
  simulatedMs: a.simulatedMs + b.simulatedMs,
  frames: a.frames + b.frames,
  loads: (a.loads ?? 0) + (b.loads ?? 0),
});

/** The parts that the remaining faults call for. Date is changed only when nothing less will do. */
function partsFor(audits: AuditResult[], tried: DropInPart[]): DropInPart[] {
  const parts = new Set(tried);
  if (isFaulty(audits, 'refresh-rate')) parts.add('pace');
  if (isFaulty(audits, 'stall')) parts.add(parts.has('gap') ? 'date' : 'gap');
  return [...parts];
}

/** Records both curable audits, also one that the user left out: a fix must not break it. */
function recordWith(script: string, target: string, trace: Trace, options: RecordOptions): Promise<Trace> {
  const { settings, recordings, cost } = trace;
  // An ignored finding would let a script pass that cures nothing.
  const again = { ...settings, only: CURABLE, skip: [], ignores: [], timeoutMs: settings.timeoutMs - cost.wallMs };
  // At 60 Hz the script changes nothing, so the way into the game is the same.
  const known = settings.rates[0] === 60 && recordings.gameplay ? { gameplay: recordings.gameplay } : {};
  return record(target, again, scenariosFor(again), {
    ...options,
    known,
    scripts: [...(options.scripts ?? []), script],
  });
}

/** Audits a faulty game again under a drop-in script. The trace gets that fix if it passes, and else a note. */
export async function tryFix(target: string, first: Trace, options: RecordOptions): Promise<Trace> {
  const before = judge(first).audits.filter(({ id }) => CURABLE.includes(id));
  let trace = first;
  let obstacle = 'it is for faults of refresh-rate and stall, and none was found.';
  let tried: DropInPart[] = [];
  let parts = partsFor(before, tried);
  while (parts.length > tried.length) {
    if (trace.cost.wallMs >= trace.settings.timeoutMs) {
      obstacle = 'no time was left for a second audit. Raise --timeout.';
      break;
    }
    const fix = dropIn(parts);
    const second = await recordWith(fix.script, target, trace, options);
    trace = { ...trace, cost: addCosts(trace.cost, second.cost) };
    const after = judge(second).audits;
    const unmet = after.find(({ verdict }) => verdict !== 'pass');
    if (!unmet) {
      const audits = before.map((audit) => ({
        id: audit.id,
        before: outcomeOf(before, audit.id),
        after: outcomeOf(after, audit.id),
      }));
      return { ...trace, fix: { ...fix, audits } };
    }
    obstacle = `with a drop-in script, ${unmet.id} gave ${outcomeOf(after, unmet.id)}`;
    [tried, parts] = [parts, partsFor(after, parts)];
  }
  return { ...trace, notes: [...trace.notes, `--try-fix offers nothing: ${obstacle}`] };
}

function outcomeOf(audits: AuditResult[], id: AuditId): string {
  const audit = audits.find((entry) => entry.id === id);
  return `${audit?.verdict}: ${audit?.summary}`;
}
