import type { Settings } from '../model/settings.ts';
import type { Trace } from '../model/trace.ts';
import { isRedacted } from '../target/find-secrets.ts';
import { tryFix } from './fix/try-fix.ts';
import { recordingsFor } from './judge/judge.ts';
import { record } from './record/record.ts';
import type { RecordOptions } from './record/record-options.ts';
import { redact } from './redact.ts';

const LACKS_SECRET = 'The target has a mark in place of a secret. If the game needs it, put the real value there.';

/** Records what the selected audits need, as a trace that is safe to save. It throws only on wrong usage. */
export async function recordGame(target: string, settings: Settings, options: RecordOptions): Promise<Trace> {
  const fixing = settings.tryFix ? { ...options, repairs: [] } : undefined;
  const first = await record(
    target,
    settings,
    [...recordingsFor(settings), ...(fixing ? (['opening'] as const) : [])],
    fixing ?? options,
  );
  const trace = fixing && !first.error ? await tryFix(target, first, fixing) : first;
  if (isRedacted(target)) trace.notes.push(LACKS_SECRET);
  return redact(trace, options.credentials);
}
