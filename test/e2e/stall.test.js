import { describe, expect, test } from 'vitest';
import { judged } from '../support/timing.js';

const stall = (...args) => judged('stall', ...args);

test('the unclamped platformer runs about 1,800 steps in one frame, and the fixed one passes', async () => {
  const { code, kind, summary, metrics, line } = await stall('platformer/unclamped');
  expect([code, kind]).toEqual([1, 'backlog']);
  expect(summary).toContain('about 1,800 steps in one frame');
  expect(metrics.shortestBreakingMs).toBe(2500);
  expect(line).toContain('owedMs += nowMs');
  expect(await stall('platformer/fixed')).toMatchObject({ code: 0, verdict: 'pass' });
});

describe.each([
  { page: 'jump', kind: 'jump', line: 'nowMs - lastMs' },
  { page: 'flap', kind: 'jump', line: 'nowMs - lastMs' },
  { page: 'timer-jump', kind: 'jump', line: 'Date.now() - lastMs' },
  // Its twin's clock still runs through a hitch.
  { page: 'unpause-jump', kind: 'jump', line: 'performance.now() - lastMs', twin: 'warn' },
  { page: 'runner', kind: 'jump', line: 'nowMs - (lastMs' },
  { page: 'goalkeeper', kind: 'jump', line: 'nowMs - lastMs' },
  { page: 'goalkeeper-limiter', kind: 'jump', line: 'nowMs - lastMs' },
  { page: 'autosave', kind: 'jump', line: 'nowMs - (lastMs' },
  { page: 'edge-pile-up', kind: 'pile-up', line: 'setInterval(addMeteor' },
  { page: 'rent', kind: 'billed', line: 'nowMs - (lastMs' },
  { page: 'income', kind: 'paid-twice', line: 'nowMs - (lastMs' },
  { page: 'dead-keys', kind: 'dead-controls', line: "addEventListener('blur'" },
  { page: 'goalkeeper-steps', kind: 'backlog', line: 'nowMs - lastMs' },
  { page: 'backlog', kind: 'backlog', line: 'nowMs - (lastMs' },
  { page: 'rush', kind: 'backlog', line: 'nowMs - (lastMs' },
  { page: 'pile-up', kind: 'pile-up', line: 'setInterval(addMeteor' },
  { page: 'slow-pile-up', kind: 'pile-up', line: 'setInterval(addRowOfMines' },
  { page: 'second-loop', kind: 'second-loop', line: 'if (!document.hidden) frame()' },
  { page: 'shared-ticker', kind: 'second-loop', line: 'visibilitychange' },
  { page: 'no-resume', kind: 'no-resume', line: 'visibilitychange' },
])('$page', ({ page, kind, line, twin = 'pass' }) => {
  test(`fails with a ${kind} on the right line`, async () => {
    expect(await stall(page)).toMatchObject({ verdict: 'fail', kind, line: expect.stringContaining(line) });
  });

  test(`has a twin that ends in ${twin}`, async () => {
    expect((await stall(`${page}-sound`)).verdict).toBe(twin);
  });
});

test.each([
  ['round-clock', 'clock-runs-on'],
  ['round-lost', 'round-lost'],
])('%s warns of %s, and its twin passes', async (page, kind) => {
  expect(await stall(page)).toMatchObject({ verdict: 'warn', kind });
  expect((await stall(`${page}-sound`)).verdict).toBe('pass');
});

test('a round that ends with each absence hides no fault', async () => {
  const { findings } = await stall('short-round');
  expect(findings).toMatchObject([
    { kind: 'backlog', level: 'fail' },
    { kind: 'pile-up', level: 'fail' },
  ]);
});

test('a backlog of four steps a second is found in a short round', async () => {
  const { verdict, kind, line } = await stall('short-hops', '--start', 'wait 1');
  expect({ verdict, kind }).toEqual({ verdict: 'fail', kind: 'backlog' });
  expect(line).toContain('nowMs - (lastMs');
});

test.each(['short-round-sound', 'short-hops-sound', 'odd-pause-sound', 'wall-clock-sound'])(
  '%s passes',
  async (page) => {
    expect((await stall(page)).verdict).toBe('pass');
  },
);

test('a game that only a bare hitch breaks warns', async () => {
  expect(await stall('events-only')).toMatchObject({
    verdict: 'warn',
    kind: 'jump',
    summary: expect.stringContaining('hitch'),
  });
});

test('a game that is declared to catch up may do so', async () => {
  expect((await stall('backlog', '--catch-up', '--stall', '5s')).verdict).toBe('pass');
});

test("a game's own globals do not break the emulation", async () => {
  expect(await stall('own-globals-sound')).toMatchObject({ code: 0, verdict: 'pass' });
});
