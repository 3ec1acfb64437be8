import { isSamePlay } from '../../analysis/timing/same-play.ts';
import type { AuditId } from '../../model/audit-id.ts';
import type { AuditResult, Cost, VerifiedFix, VerifiedPatch } from '../../model/result.ts';
import type { Trace } from '../../model/trace.ts';
import { judge, recordingsFor } from '../judge/judge.ts';
import { PATCH_FILE } from '../output/output-files.ts';
import { record } from '../record/record.ts';
import type { RecordOptions } from '../record/record-options.ts';
import { type DropInPart, dropIn } from './drop-in.ts';
import { patchesOf } from './patch.ts';

const CURABLE: AuditId[] = ['refresh-rate', 'stall'];
const NO_TIME = 'no time was left for a second audit. Raise --timeout.';

const isFaulty = (audits: AuditResult[], id: AuditId): boolean =>
  audits.some((audit) => audit.id === id && (audit.verdict === 'fail' || audit.verdict === 'warn'));

function outcomeOf(audits: AuditResult[], id: AuditId): string {
  const audit = audits.find((entry) => entry.id === id);
  return `${audit?.verdict}: ${audit?.summary}`;
}

/** Audits one game again and again, with something changed, and adds up what that costs. */
class Retrials {
  readonly before: AuditResult[];
  cost: Cost;

  constructor(
    readonly target: string,
    readonly first: Trace,
    readonly options: RecordOptions,
  ) {
    this.before = judge(first).audits.filter(({ id }) => CURABLE.includes(id));
    this.cost = first.cost;
  }

  get hasTime(): boolean {
    return this.cost.wallMs < this.first.settings.timeoutMs;
  }

  /** Runs both curable audits, also one that the user left out: a fix must not break it. `unmet` says which did not pass. */
  async run(change: RecordOptions): Promise<{ trace: Trace; after: AuditResult[]; unmet?: string }> {
    const { settings, recordings } = this.first;
    // An ignored finding would let a fix pass that cures nothing.
    const again = {
      ...settings,
      only: CURABLE,
      skip: [],
      ignores: [],
      timeoutMs: settings.timeoutMs - this.cost.wallMs,
    };
    // At 60 Hz a fix changes nothing, so the way into the game is the same.
    const known = settings.rates[0] === 60 && recordings.gameplay ? { gameplay: recordings.gameplay } : {};
    const trace = await record(
      this.target,
      again,
      [...recordingsFor(again), ...(change.rewrite ? (['opening'] as const) : [])],
      { ...this.options, repairs: undefined, known, ...change },
    );
    const [a, b] = [this.cost, trace.cost];
    this.cost = {
      wallMs: a.wallMs + b.wallMs,
      simulatedMs: a.simulatedMs + b.simulatedMs,
      frames: a.frames + b.frames,
      loads: (a.loads ?? 0) + (b.loads ?? 0),
    };
    const after = judge(trace).audits;
    const { id } = after.find(({ verdict }) => verdict !== 'pass') ?? {};
    return { trace, after, unmet: id && `${id} gave ${outcomeOf(after, id)}` };
  }

  outcomes(after: AuditResult[]): VerifiedFix['audits'] {
    return this.before.map(({ id }) => ({ id, before: outcomeOf(this.before, id), after: outcomeOf(after, id) }));
  }
}

/** The parts that the remaining faults call for. Date is changed only when nothing less will do. */
function partsFor(audits: AuditResult[], tried: DropInPart[]): DropInPart[] {
  const parts = new Set(tried);
  if (isFaulty(audits, 'refresh-rate')) parts.add('pace');
  if (isFaulty(audits, 'stall')) parts.add(parts.has('gap') ? 'date' : 'gap');
  return [...parts];
}

/** A script under which the game passes, or why there is none. */
async function tryDropIn(retrials: Retrials): Promise<VerifiedFix | string> {
  let obstacle = '';
  let tried: DropInPart[] = [];
  let parts = partsFor(retrials.before, tried);
  while (parts.length > tried.length) {
    if (!retrials.hasTime) return NO_TIME;
    const fix = dropIn(parts);
    const { after, unmet } = await retrials.run({ scripts: [...(retrials.options.scripts ?? []), fix.script] });
    if (!unmet) return { ...fix, audits: retrials.outcomes(after) };
    obstacle = `with a drop-in script, ${unmet}`;
    [tried, parts] = [parts, partsFor(after, parts)];
  }
  return obstacle;
}

/** A patch with which the game passes and plays as before at the reference rate, or why there is none. */
async function tryPatch(retrials: Retrials): Promise<VerifiedPatch | string> {
  const { first, options } = retrials;
  const [referenceHz = 60] = first.settings.rates;
  const isThroughout = !!first.recordings.timedPlay?.blame?.isThroughout;
  let obstacle = 'no statement that it can change was found in the game’s own source.';
  for (const { diff, rewrite } of patchesOf(options.repairs ?? [], isThroughout, referenceHz)) {
    if (!retrials.hasTime) return NO_TIME;
    const { trace, after, unmet } = await retrials.run({ rewrite });
    const [was = [], is = []] = [first, trace].map(({ recordings }) => recordings.opening);
    if (!unmet && isSamePlay(was, is)) return { diff, fileName: PATCH_FILE, audits: retrials.outcomes(after) };
    obstacle = `with its statements changed, ${unmet ?? `the game played differently at ${referenceHz} Hz.`}`;
  }
  return obstacle;
}

/** Audits a faulty game again under a drop-in script, and with its source patched. The trace gets each that passes, and else a note. */
export async function tryFix(target: string, first: Trace, options: RecordOptions): Promise<Trace> {
  const retrials = new Retrials(target, first, options);
  const noting = (...notes: string[]): Trace => ({ ...first, cost: retrials.cost, notes: [...first.notes, ...notes] });
  if (!CURABLE.some((id) => isFaulty(retrials.before, id)))
    return noting('--try-fix offers nothing: it is for faults of refresh-rate and stall, and none was found.');
  const fix = await tryDropIn(retrials);
  const patch = await tryPatch(retrials);
  const lacks = typeof patch === 'string' ? 'nothing' : 'no drop-in script';
  return {
    ...noting(
      ...(typeof fix === 'string' ? [`--try-fix offers ${lacks}: ${fix}`] : []),
      ...(typeof patch === 'string' ? [`--try-fix wrote no patch: ${patch}`] : []),
    ),
    ...(typeof fix !== 'string' && { fix }),
    ...(typeof patch !== 'string' && { patch }),
  };
}
