import { describe, expect, test } from 'vitest';
import { audit } from '../support/cli.js';
import { reportingSite } from '../support/reporting-site.js';
import { judged } from '../support/timing.js';

describe.each([
  { page: 'music', kind: 'audible-while-hidden', line: 'tone().start()' },
  { page: 'media', kind: 'audible-while-hidden', line: 'element.play()' },
  { page: 'processor', kind: 'audible-while-hidden', line: 'createScriptProcessor' },
  { page: 'worklet', kind: 'audible-while-hidden', line: 'new AudioWorkletNode' },
  { page: 'dead-music', kind: 'silent-after-return', line: 'tone().start()' },
  { page: 'stacked-music', kind: 'stacked-sound', line: 'tone().start()' },
  { page: 'plays-hidden', kind: 'runs-while-hidden', line: 'setInterval' },
  { page: 'stuck-key', kind: 'stuck-key', line: 'addEventListener(type' },
])('$page', ({ page, kind, line }) => {
  test(`warns of ${kind}`, async () => {
    const found = await judged('background', page);
    expect(found).toMatchObject({ code: 0, verdict: 'warn', findings: [{ kind }] });
    expect(found.line).toContain(line);
  });

  test('has a twin that passes', async () => {
    expect((await judged('background', `${page}-sound`)).verdict).toBe('pass');
  });
});

test('sounds end on game time', async () => {
  const { origin, reports } = await reportingSite('timing');
  await audit(`${origin}/sound-clock.html`, '--only', 'errors', '--start', 'wait 100');
  expect(reports[0]).toEqual({ oscillator: 800, fastBuffer: 1500, element: 1750 });
});
