import type { Settings } from '../model/settings.ts';
import type { Trace } from '../model/trace.ts';
import { scenariosFor } from './judge.ts';
import { type RecordOptions, record } from './record.ts';
import { redact } from './redact.ts';
import { tryFix } from './try-fix.ts';

/** Records what the selected audits need, as a trace that is safe to save. It throws only on wrong usage. */
export async function recordGame(target: string, settings: Settings, options: RecordOptions): Promise<Trace> {
  const first = await record(target, settings, scenariosFor(settings), options);
  const trace = settings.tryFix && !first.error ? await tryFix(target, first, options) : first;
  return redact(trace, options.credentials);
}
