import { expect, test } from 'vitest';
import { errorResult } from '../../../src/run/judge/judge.ts';
import { redact } from '../../../src/run/redact.ts';
import { traceOf } from '../../support/judged.js';

test('each value of a Cookie header is taken out of what the game said', () => {
  const trace = traceOf({}, { notes: ['Bad session s3cr3t-one for s3cr3t-two'] });
  expect(redact(trace, { headers: { Cookie: 'a=s3cr3t-one; b=s3cr3t-two' } }).notes).toEqual([
    'Bad session [redacted] for [redacted]',
  ]);
});

test("an ordinary word in a cookie changes neither the product's own words nor the host", () => {
  const trace = traceOf(
    {},
    { target: 'http://localhost:8/', recordings: { absences: { trials: [{ kind: 'chrome' }] } } },
  );
  expect(redact(trace, { cookies: { browser: 'chrome', env: 'localhost' } })).toEqual(trace);
});

test("a URL's login is in no result of a run that did not start", () => {
  expect(
    JSON.stringify(errorResult('https://ann:hunter2@a.test/', 'https://ann:hunter2@a.test/ is odd')),
  ).not.toContain('hunter2');
});
