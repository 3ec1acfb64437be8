import { AuditError, interrupted } from '../../model/errors.ts';

export interface Limits {
  /** Its reason is an `AuditError` that names the cause. */
  signal: AbortSignal;
  deadlineMs: number;
  /** Asked at the time limit for a better cause than the limit itself. */
  diagnose?(): AuditError | undefined;
  stop(reason: AuditError): void;
  release(): void;
}

/** Aborts at the time limit, on an interruption, or when it is released. */
export function watchLimits(timeoutMs: number, interruption?: AbortSignal): Limits {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(interrupted());
  const ranOut = `The time limit of ${timeoutMs / 1000} s ran out. Raise --timeout, or narrow the run with --only.`;
  const timer = setTimeout(() => controller.abort(limits.diagnose?.() ?? new AuditError('timeout', ranOut)), timeoutMs);
  if (interruption?.aborted) interrupt();
  interruption?.addEventListener('abort', interrupt);
  const limits: Limits = {
    signal: controller.signal,
    deadlineMs: performance.now() + timeoutMs,
    stop: (reason) => controller.abort(reason),
    release() {
      clearTimeout(timer);
      interruption?.removeEventListener('abort', interrupt);
      controller.abort();
    },
  };
  return limits;
}
