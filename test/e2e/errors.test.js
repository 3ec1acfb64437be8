import { expect, test } from 'vitest';
import { audit, blamedLine, fixture } from '../support/cli.js';
import { judged } from '../support/timing.js';

test('an error that ends the loop fails, on its line', async () => {
  const found = await judged('errors', 'crash');
  expect(found).toMatchObject({ code: 1, kind: 'fatal-error', line: expect.stringContaining('levels[') });
});

test('an error, a broken sound and a missing file that play survives warn', async () => {
  expect(await judged('errors', 'harmless-error')).toMatchObject({
    verdict: 'warn',
    line: expect.stringContaining('analytics.track'),
    findings: [
      { kind: 'uncaught-error' },
      { kind: 'uncaught-error', entity: 'EncodingError' },
      { kind: 'missing-file', entity: 'missing.png' },
    ],
  });
});

test.each(['crash-sound', 'analytics-sound'])('%s passes', async (page) => {
  expect((await judged('errors', page)).verdict).toBe('pass');
});

test('an error is reported also when it keeps the game from starting', async () => {
  const { errors } = (await audit(fixture('timing/broken-start.html'), '--only', 'errors')).audits;
  expect(errors.summary).toContain('gameplay was not reached');
  expect(blamedLine(errors.findings[0])).toContain('JSON.parse');
});
