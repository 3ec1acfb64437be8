import { afterAll, expect, test } from 'vitest';
import { serveArcade } from '../../fixtures/arcade/serve.js';
import { auditCell } from '../support/arcade.js';
import { audit } from '../support/cli.js';

const arcade = await serveArcade();
afterAll(arcade.close);

test.each([
  ['per-frame', 'invaders', 'fail'],
  ['no-clamp', 'highway', 'fail'],
  ['no-clean-up', 'orchard', 'fail'],
  ['no-pool', 'swarm', 'warn'],
  ['dirty-pool', 'tennis', 'warn'],
  ['eager-loading', 'snake', 'warn'],
  ['server-first', 'runner', 'warn'],
])('%s in %s is reported', async (fault, slug, verdict) => {
  expect((await auditCell(arcade.url, slug, fault)).verdict).toBe(verdict);
});

test('a sound game passes every audit from the hub', async () => {
  const open = 'click a[href="/games/brick-breaker"]';
  const { result } = await audit(arcade.url, '--mount', open, '--rates', '60,144', '--cycles', '5', '--play', '2s');
  const unpassed = result.audits.filter(({ id, verdict }) => verdict !== 'pass' && id !== 'portal');
  expect(unpassed.map(({ id, summary }) => `${id}: ${summary}`)).toEqual([]);
});
