import { describe, expect, test } from 'vitest';
import { audit, blamedLine, cli, fixture } from '../support/cli.js';

const QUICK = ['--only', 'refresh-rate', '--rates', '60,144'];
const AT_ONCE = ['--start', 'wait 300'];

async function measure(page, ...args) {
  const run = await audit(fixture(`rates/${page}.html`), ...QUICK, ...args);
  return { code: run.code, ...run.audits['refresh-rate'] };
}

const expectWithin = (actual, expected, share) => expect(Math.abs(actual / expected - 1)).toBeLessThan(share);

describe('the platformer', () => {
  test('runs at 2, 2.4 and 2.75 times its speed with one update a frame', async () => {
    const { code, audits } = await audit(fixture('platformer/per-frame.html'), '--only', 'refresh-rate');
    expect(code).toBe(1);
    for (const rateHz of [120, 144, 165]) expectWithin(audits['refresh-rate'].metrics.speed[rateHz], rateHz / 60, 0.02);
  });

  test('passes with fixed steps', async () => {
    const { code, audits } = await audit(fixture('platformer/fixed.html'), '--only', 'refresh-rate');
    expect([code, audits['refresh-rate'].verdict]).toEqual([0, 'pass']);
  });
});

// `speed` is the ratio at 144 Hz, and `line` is part of the faulty statement.
const FAULTS = [
  { page: 'canvas', speed: 2.4 },
  { page: 'webgl', speed: 2.4 },
  { page: 'dom', speed: 2.4 },
  { page: 'svg', speed: 2.4 },
  { page: 'pixels', speed: 2.4 },
  { page: 'wasm', speed: 2.4 },
  { page: 'iframe', speed: 2.4, args: ['--start', 'click 0.3,0.5'] },
  { page: 'worker', speed: 2.4 },
  { page: 'post-message', speed: 2.4 },
  { page: 'audio-clock', speed: 2.4, args: ['--start', 'key KeyA; wait 300'] },
  { page: 'web-animation' },
  { page: 'css-animation' },
  { page: 'interval' },
  { page: 'friction', line: 'player.vx' },
  { page: 'lerp', line: 'drone.x' },
  { page: 'gravity', line: 'player.vy' },
  { page: 'opponent', line: 'rival.x' },
  { page: 'apex' },
  { page: 'spawns' },
  { page: 'cooldown' },
  { page: 'chance' },
  { page: 'limiter', speed: 0.8 },
  { page: 'rounding', speed: 0.8 },
  { page: 'dt-floor', speed: 2.4 },
  { page: 'dom-menu', speed: 2.4, args: [] },
  { page: 'canvas-menu', speed: 2.4, args: [] },
];

describe.each(FAULTS)('$page', ({ page, speed, line, args = AT_ONCE }) => {
  test('fails', async () => {
    const { verdict, metrics, findings } = await measure(page, ...args);
    expect(verdict).toBe('fail');
    if (speed) expectWithin(metrics.speed[144], speed, 0.05);
    if (line) expect(blamedLine(findings[0])).toContain(line);
  });

  test('has a twin that passes', async () => {
    expect((await measure(`${page}-sound`, ...args)).verdict).toBe('pass');
  });
});

test.each(['sampled-once', 'negative-dt', 'zero-stamp'])('%s is reported, and its twin is not', async (page) => {
  expect((await measure(page, ...AT_ONCE)).findings).not.toEqual([]);
  expect((await measure(`${page}-sound`, ...AT_ONCE)).verdict).toBe('pass');
});

test.each(['no-frames', 'message-loop', 'several-loops', 'fixed-steps', 'snapping', 'grid', 'random', 'chaos'])(
  'the sound pattern %s passes',
  async (page) => {
    expect((await measure(`${page}-sound`, ...AT_ONCE)).verdict).toBe('pass');
  },
);

test.each([
  ['cross-origin', 'fail'],
  ['cross-origin-sound', 'pass'],
])('%s ends in %s', async (page, verdict) => {
  const args = [...QUICK, '--allow-private', '--start', 'click 0.3,0.5', '--json', '--format', 'json'];
  const { stdout } = await cli([fixture(`rates/${page}.html`), ...args]);
  expect(JSON.parse(stdout).verdict).toBe(verdict);
});

test('decoration that counts frames at most warns', async () => {
  expect(['pass', 'warn']).toContain((await measure('decoration', ...AT_ONCE)).verdict);
});

test('the hook names the entities', async () => {
  const { findings } = await measure('hook', ...AT_ONCE);
  expect(['hero', 'boulder']).toContain(findings[0].entity);
});

test('a turn-based game is skipped', async () => {
  expect(await measure('turn-based')).toMatchObject({ code: 0, verdict: 'skipped' });
});

test.each(['still-menu', 'animated-title'])('%s is inconclusive', async (page) => {
  expect(await measure(page)).toMatchObject({ code: 3, verdict: 'inconclusive' });
});
