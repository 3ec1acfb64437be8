import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { audit, blamedLine, cli, fixture, kindsOf, outcomeOf } from '../support/cli.js';
import { project } from '../support/project.js';
import { expectWithin, QUICK, rateAudits } from '../support/rates.js';

describe('the platformer', () => {
  test('runs as many times faster as the display with one update a frame, and falls in as many updates', async () => {
    const folder = await project();
    const args = [fixture('platformer/per-frame.html'), '--only', 'refresh-rate', '--json', '--out', folder];
    const { code, stdout } = await cli(args);
    const [{ metrics, findings, coverage }] = JSON.parse(stdout).audits;
    expect(code).toBe(1);
    for (const rateHz of [90, 120, 144, 165, 240]) expectWithin(metrics.speed[rateHz], rateHz / 60, 0.02);
    expect(findings[0]).toMatchObject({ kind: 'per-frame', entity: 'player.x' });
    expect(blamedLine(findings[0])).toContain('player.x + player.vx');
    expect(coverage.controls).toContain('key Space');
    expect(coverage.codeShare).toBeGreaterThan(0.8);

    const { recordings } = JSON.parse(gunzipSync(await readFile(join(folder, 'run.json.gz'))));
    const updatesInAFall = ({ motions }) => {
      const { ys } = motions[0].tracks.find(({ look }) => look === '#f59e0b box');
      const steps = ys.slice(1).map((y, at) => (y > ys[at] ? 'v' : ' '));
      return Math.max(
        ...steps
          .join('')
          .split(' ')
          .map((fall) => fall.length),
      );
    };
    expect(recordings.timedPlay.frameRuns.map(updatesInAFall)).toEqual([26, 26, 26, 26, 26]);
  });

  test('passes with fixed steps', async () => {
    const { code, audits } = await audit(fixture('platformer/fixed.html'), '--only', 'refresh-rate');
    expect([code, audits['refresh-rate'].verdict]).toEqual([0, 'pass']);
  });
});

// `speed` is the ratio at 144 Hz, and `line` or `proven` is part of the faulty statement. An empty `start` is searched for.
const FAULTS = [
  { page: 'canvas', kind: 'per-frame', speed: 2.4, proven: 'update(1 / 60)' },
  { page: 'webgl', kind: 'per-frame', speed: 2.4 },
  { page: 'dom', kind: 'per-frame', speed: 2.4 },
  { page: 'svg', kind: 'per-frame', speed: 2.4 },
  { page: 'pixels', kind: 'per-frame', speed: 2.4 },
  { page: 'wasm', kind: 'per-frame', speed: 2.4 },
  { page: 'iframe', kind: 'per-frame', speed: 2.4, proven: 'update(1 / 60)', start: '' },
  { page: 'worker', kind: 'per-frame', speed: 2.4, proven: 'update(1 / 60)' },
  { page: 'post-message', kind: 'per-frame', speed: 2.4 },
  { page: 'audio-clock', kind: 'per-frame', speed: 2.4, start: 'key KeyA; wait 300' },
  { page: 'web-animation', kind: 'per-frame' },
  { page: 'css-animation', kind: 'per-frame' },
  { page: 'interval', kind: 'per-frame', proven: 'movePlayer(0.02)' },
  { page: 'friction', kind: 'step-dependent', proven: 'player.vx *=' },
  { page: 'lerp', kind: 'step-dependent', line: 'drone.x' },
  { page: 'gravity', kind: 'half-dt', proven: 'player.vy += 15' },
  { page: 'opponent', kind: 'per-frame', proven: 'rival.x' },
  { page: 'list-item', kind: 'per-frame', proven: 'lanes.xs[lane] +=' },
  { page: 'apex', kind: 'trajectory', line: 'player.vy +=' },
  { page: 'spawns', kind: 'counted-in-frames', proven: 'waited += 1' },
  { page: 'cooldown', kind: 'counted-in-frames', proven: 'cooldown -= 1' },
  { page: 'chance', kind: 'counted-in-frames', proven: 'Math.random() < 0.1' },
  { page: 'limiter', kind: 'limiter', speed: 0.8, proven: 'elapsedMs < INTERVAL_MS' },
  { page: 'remainder', kind: 'limiter', speed: 0.83, proven: 'update(Math.min(elapsedMs' },
  { page: 'rounding', kind: 'rounding', speed: 0.8, line: 'Math.floor' },
  { page: 'dt-floor', kind: 'per-frame', speed: 2.4 },
  { page: 'shader', kind: 'per-frame', speed: 2.4 },
  { page: 'waves', kind: 'per-frame', speed: 2.4 },
  { page: 'blade', kind: 'per-frame', speed: 2.4, line: 'blade.angle +=' },
  { page: 'late-wave', kind: 'per-frame', speed: 2.4, line: 'ghost.x + 2' },
  { page: 'countdown', kind: 'per-frame', line: 'round.seconds -=' },
  { page: 'fuel-bar', kind: 'per-frame', speed: 2.4, line: 'tank.fuel -=' },
  { page: 'dash', kind: 'trajectory', speed: 1.29, line: 'player.vx *=' },
  { page: 'mouse-look', kind: 'trajectory', speed: 0.42 },
  { page: 'launch', kind: 'slower', speed: 0.42 },
  { page: 'pile', kind: 'per-frame', speed: 2.4 },
  { page: 'cells', kind: 'per-frame' },
  { page: 'sling', kind: 'per-frame', speed: 2.4, start: '' },
  { page: 'dom-menu', kind: 'per-frame', speed: 2.4, start: '' },
  { page: 'canvas-menu', kind: 'per-frame', speed: 2.4, start: '' },
];

const WARNINGS = [
  { page: 'sampled-once', kind: 'rate-sampled-once' },
  { page: 'sprite-frames', kind: 'decoration' },
  { page: 'sprite-files', kind: 'decoration' },
  { page: 'ramp', kind: 'frame-step' },
  { page: 'remainder-ramp', kind: 'limiter' },
  { page: 'negative-dt', kind: 'negative-dt' },
  { page: 'zero-stamp', kind: 'zero-stamp' },
];
const SOUND = [
  'no-frames',
  'message-loop',
  'several-loops',
  'fixed-steps',
  'snapping',
  'grid',
  'neighbour',
  'meter',
  'random',
  'chaos',
];
const UNPLAYABLE = ['turn-based', 'still-menu', 'animated-title'];

describe('the fixtures', () => {
  let of;
  beforeAll(async () => {
    const row = (name, start = 'wait 300') => ({ name, target: fixture(`rates/${name}.html`), start });
    of = await rateAudits([
      ...[...FAULTS, ...WARNINGS].flatMap(({ page, start }) => [row(page, start), row(`${page}-sound`, start)]),
      ...SOUND.map((page) => row(`${page}-sound`)),
      ...UNPLAYABLE.map((page) => row(page, '')),
      row('decoration'),
      row('camera'),
      row('camera-fast'),
      row('hook'),
    ]);
  }, 900_000);

  test.each(FAULTS)('$page fails as $kind, and its twin passes', ({ page, kind, speed, proven, line = proven }) => {
    expect(outcomeOf(of[page])).toEqual(['fail', kind]);
    expect(of[`${page}-sound`].verdict).toBe('pass');
    if (speed) expectWithin(of[page].metrics.speed[144], speed, 0.05);
    if (line) expect(blamedLine(of[page].findings[0])).toContain(line);
    if (proven) expect(of[page].findings[0].certainty).toBe('proven');
  });

  test.each(WARNINGS)('$page warns, and its twin passes', ({ page, kind }) => {
    expect(of[page]).toMatchObject({ verdict: 'warn', findings: [{ kind }] });
    expect(of[`${page}-sound`].verdict).toBe('pass');
  });

  test.each(SOUND)('the sound pattern %s passes', (page) => {
    expect(of[`${page}-sound`].verdict).toBe('pass');
  });

  test('decoration that counts frames only warns', () => {
    expect(outcomeOf(of.decoration)).toEqual(['warn', 'decoration', 'decoration']);
  });

  test('an easing camera warns, and hides no fault of the player', () => {
    expect(outcomeOf(of.camera)).toEqual(['warn', 'decoration']);
    expect(outcomeOf(of['camera-fast'])).toEqual(['fail', 'per-frame']);
  });

  test('the hook names the entities', () => {
    expect(of.hook.findings).toMatchObject([{ kind: 'per-frame', entity: 'hero' }]);
  });

  test('a turn-based game is skipped, and a title that is not got past is inconclusive', () => {
    expect(UNPLAYABLE.map((page) => of[page].verdict)).toEqual(['skipped', 'inconclusive', 'inconclusive']);
  });
});

test('a still menu exits with 3, also with start steps', async () => {
  const { code, result } = await audit(fixture('rates/still-menu.html'), ...QUICK, '--start', 'key Enter');
  expect([code, result.verdict]).toEqual([3, 'inconclusive']);
});

test.each([
  ['cross-origin', 'fail', ['per-frame']],
  ['cross-origin-sound', 'pass', []],
])('%s ends in %s', async (page, verdict, kinds) => {
  const args = [...QUICK, '--allow-private', '--json', '--format', 'json', '--out', await project()];
  const { stdout } = await cli([fixture(`rates/${page}.html`), ...args]);
  const result = JSON.parse(stdout);
  expect([result.verdict, kindsOf(result.audits[0])]).toEqual([verdict, kinds]);
});
