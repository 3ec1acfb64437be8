// Adds the latest audit's verdicts and figures to a failed test's message, so that a log is enough to find the cause.
import { gunzipSync } from 'node:zlib';
import { afterEach } from 'vitest';
import { latest } from './cli.js';

function heapsIn(saved) {
  const { mounts, longPlay } = JSON.parse(gunzipSync(saved)).recordings;
  return [mounts?.cycles?.upkeep, longPlay?.upkeep]
    .filter(Boolean)
    .map(({ heap, holders }) =>
      JSON.stringify({ ...heap, holders: holders?.map(({ name, bytesPerRound }) => [name, bytesPerRound]) }),
    );
}

afterEach(({ task }) => {
  const [error] = task.result?.errors ?? [];
  if (!error || !latest.result) return;
  const { target, audits, notes, cost } = latest.result;
  error.message += [
    `\nLatest audit: ${target}, ${cost.wallMs} ms`,
    ...audits.map(({ id, verdict, summary, metrics }) => `${id} ${verdict}: ${summary} ${JSON.stringify(metrics)}`),
    ...notes,
    ...(latest.saved ? heapsIn(latest.saved) : []),
  ].join('\n');
});
