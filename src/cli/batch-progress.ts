import type { Result } from '../model/result.ts';
import { printNotice } from './print-notice.ts';
import { bar, repeatedLine, rewrittenLine } from './progress.ts';

export interface BatchProgress {
  add(result: Result, wasKept: boolean): void;
  stop(): void;
}

const LOG_EVERY_MS = 30_000;

function formatWait(durationMs: number): string {
  const minutes = Math.round(durationMs / 60_000);
  if (durationMs < 90_000) return `${Math.ceil(durationMs / 1000)} s`;
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A bar on a terminal, and in a log a line for each game and for each long wait. */
export function showBatchProgress(total: number): BatchProgress {
  const startMs = performance.now();
  let [done, audited, paceMs] = [0, 0, 0];
  const timeLeft = () => (audited > 0 && done < total ? `, about ${formatWait((total - done) * paceMs)} left` : '');
  const line = rewrittenLine(() => `${bar(done / total)} ${done} of ${total} games${timeLeft()}`);
  const log = line ? undefined : repeatedLine(() => `Still auditing: ${done} of ${total} games done`, LOG_EVERY_MS);
  return {
    add({ name, verdict }, wasKept) {
      done++;
      // Results kept from an earlier command take no time, so they say nothing of the pace.
      if (!wasKept) paceMs = (performance.now() - startMs) / ++audited;
      const ending = wasKept ? ' (kept from the last run)' : timeLeft();
      if (!line) printNotice(`[${done}/${total}] ${name}: ${verdict}${ending}`);
      log?.postpone();
    },
    stop: () => (line ?? log)?.stop(),
  };
}
