import { describe, expect, test } from 'vitest';
import { judged } from '../support/timing.js';

describe.each([
  { page: 'lost-tap', kind: 'lost-tap' },
  { page: 'rates/lost-release', kind: 'lost-tap' },
  { page: 'double-tap', kind: 'repeated-tap' },
])('$page', ({ page, kind }) => {
  test(`fails with a ${kind}`, async () => {
    expect(await judged('input', page)).toMatchObject({ code: 1, verdict: 'fail', kind });
  });

  test('has a twin in which each tap acts once', async () => {
    const { verdict, metrics } = await judged('input', `${page}-sound`);
    expect(verdict).toBe('pass');
    expect(metrics.taps[144].actions).toBe(metrics.taps[144].taps);
  });
});

test('a press that falls between two slow steps warns, and its twin passes', async () => {
  expect(await judged('input', 'short-tap')).toMatchObject({ verdict: 'warn', kind: 'short-tap-lost' });
  expect((await judged('input', 'short-tap-sound')).verdict).toBe('pass');
});

test('a game that is merely too fast loses no tap', async () => {
  expect((await judged('input', 'platformer/per-frame')).verdict).toBe('pass');
});
