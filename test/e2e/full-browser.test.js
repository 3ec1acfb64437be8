// The other tests take the headless shell. Most users have Chrome or Edge.
import { afterAll, expect, test, vi } from 'vitest';
import { serveArcade } from '../../fixtures/arcade/serve.js';
import { findFullBrowser } from '../../src/browser/find-browser.ts';
import { auditCell } from '../support/arcade.js';
import { audit, blamedLine, fixture } from '../support/cli.js';

vi.stubEnv('LOOP_AUDIT_BROWSER', await findFullBrowser());
const arcade = await serveArcade();
afterAll(arcade.close);

test('a game that moves per frame fails at its line', async () => {
  const { audits } = await audit(fixture('platformer/per-frame.html'), '--only', 'refresh-rate', '--rates', '60,144');
  expect([audits['refresh-rate'].verdict, audits['refresh-rate'].findings[0].kind]).toEqual(['fail', 'per-frame']);
  expect(blamedLine(audits['refresh-rate'].findings[0])).toContain('player.x');
});

test('a game that does not clean up fails', async () => {
  const { verdict, findings } = await auditCell(arcade.url, 'orchard', 'no-clean-up');
  expect([verdict, findings[0].kind]).toEqual(['fail', 'loop-leak']);
});

test('a sound game passes', async () => {
  const only = ['--only', 'refresh-rate,stall,background,errors', '--rates', '60,144'];
  const { result } = await audit(`${arcade.url}games/brick-breaker`, '--start', 'click .panel button', ...only);
  expect(result.audits.map(({ verdict }) => verdict)).toEqual(['pass', 'pass', 'pass', 'pass']);
});
