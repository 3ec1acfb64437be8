import type { Result } from '../model/result.ts';
import type { Settings } from '../model/settings.ts';
import type { Trace } from '../model/trace.ts';
import type { Baseline } from './baseline.ts';
import { judge, scenariosFor } from './judge.ts';
import { type RecordOptions, record } from './record.ts';
import { redact } from './redact.ts';
import { tryFix } from './try-fix.ts';

export interface AuditedGame {
  trace: Trace;
  result: Result;
}

export interface GameOptions extends RecordOptions {
  baseline?: Baseline;
}

/** Records what the selected audits need and judges it. It throws only on wrong usage. */
export async function auditGame(target: string, settings: Settings, options: GameOptions = {}): Promise<AuditedGame> {
  const first = await record(target, settings, scenariosFor(settings), options);
  const trace = redact(
    settings.tryFix && !first.error ? await tryFix(target, first, options) : first,
    options.credentials,
  );
  return { trace, result: judge(trace, options.baseline) };
}
