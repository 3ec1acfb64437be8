// Adds the latest audit's verdicts and figures to a failed test's message, so that a log is enough to find the cause.
import { afterEach } from 'vitest';
import { latestResult } from './cli.js';

afterEach(({ task }) => {
  const [error] = task.result?.errors ?? [];
  if (!error || !latestResult) return;
  const { target, audits, notes, cost } = latestResult;
  const lines = audits.map(
    ({ id, verdict, summary, metrics }) => `${id} ${verdict}: ${summary} ${JSON.stringify(metrics)}`,
  );
  error.message += ['', `Latest audit: ${target}, ${cost.wallMs} ms`, ...lines, ...notes].join('\n');
});
