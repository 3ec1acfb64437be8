import { afterAll, expect, test } from 'vitest';
import { serveArcade } from '../../fixtures/arcade/serve.js';
import { auditCell } from '../support/arcade.js';
import { audit } from '../support/cli.js';

const arcade = await serveArcade();
afterAll(arcade.close);

test.each([
  ['per-frame', 'invaders', 'fail', 'per-frame'],
  ['no-clamp', 'highway', 'fail', 'backlog'],
  ['no-clean-up', 'orchard', 'fail', 'loop-leak'],
  ['no-pool', 'swarm', 'warn', 'garbage-per-frame'],
  ['dirty-pool', 'tennis', 'warn', 'stale-state'],
  ['eager-loading', 'snake', 'warn', 'unopened-games'],
  ['server-first', 'runner', 'warn', 'score-not-kept'],
])('%s in %s is reported', async (fault, slug, verdict, kind) => {
  const cell = await auditCell(arcade.url, slug, fault);
  expect([cell.verdict, cell.findings[0]?.kind]).toEqual([verdict, kind]);
});

test('a sound game passes every audit from the hub', async () => {
  const open = 'click a[href="/games/brick-breaker"]';
  const { result } = await audit(arcade.url, '--mount', open, '--rates', '60,144', '--cycles', '5', '--play', '2s');
  const unpassed = result.audits.filter(({ id, verdict }) => verdict !== 'pass' && id !== 'portal');
  expect(unpassed.map(({ id, summary }) => `${id}: ${summary}`)).toEqual([]);
});
