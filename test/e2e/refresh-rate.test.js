import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { audit, blamedLine, cli, fixture } from '../support/cli.js';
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
    expect(findings[0].entity).toBe('player.x');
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
  { page: 'canvas', speed: 2.4, proven: 'update(1 / 60)' },
  { page: 'webgl', speed: 2.4 },
  { page: 'dom', speed: 2.4 },
  { page: 'svg', speed: 2.4 },
  { page: 'pixels', speed: 2.4 },
  { page: 'wasm', speed: 2.4 },
  { page: 'iframe', speed: 2.4, proven: 'update(1 / 60)', start: '' },
  { page: 'worker', speed: 2.4, proven: 'update(1 / 60)' },
  { page: 'post-message', speed: 2.4 },
  { page: 'audio-clock', speed: 2.4, start: 'key KeyA; wait 300' },
  { page: 'web-animation' },
  { page: 'css-animation' },
  { page: 'interval', proven: 'movePlayer(0.02)' },
  { page: 'friction', proven: 'player.vx *=' },
  { page: 'lerp', line: 'drone.x' },
  { page: 'gravity', proven: 'player.vy += 15' },
  { page: 'opponent', proven: 'rival.x' },
  { page: 'list-item', proven: 'lanes.xs[lane] +=' },
  { page: 'apex', line: 'player.vy +=' },
  { page: 'spawns', proven: 'waited += 1' },
  { page: 'cooldown', proven: 'cooldown -= 1' },
  { page: 'chance', proven: 'Math.random() < 0.1' },
  { page: 'limiter', speed: 0.8, proven: 'elapsedMs < INTERVAL_MS' },
  { page: 'rounding', speed: 0.8, line: 'Math.floor' },
  { page: 'dt-floor', speed: 2.4 },
  { page: 'shader', speed: 2.4 },
  { page: 'blade', speed: 2.4, line: 'blade.angle +=' },
  { page: 'late-wave', speed: 2.4, line: 'ghost.x + 2' },
  { page: 'countdown', line: 'round.seconds -=' },
  { page: 'fuel-bar', speed: 2.4, line: 'tank.fuel -=' },
  { page: 'dash', speed: 1.29, line: 'player.vx *=' },
  { page: 'mouse-look', speed: 0.42 },
  { page: 'dom-menu', speed: 2.4, start: '' },
  { page: 'canvas-menu', speed: 2.4, start: '' },
];

const WARNINGS = [
  { page: 'sampled-once', kind: 'rate-sampled-once' },
  { page: 'sprite-frames', kind: 'decoration' },
  { page: 'ramp', kind: 'frame-step' },
  { page: 'negative-dt', kind: 'negative-dt' },
  { page: 'zero-stamp', kind: 'zero-stamp' },
];
const SOUND = ['no-frames', 'message-loop', 'several-loops', 'fixed-steps', 'snapping', 'grid', 'random', 'chaos'];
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

  test.each(FAULTS)('$page fails, and its twin passes', ({ page, speed, proven, line = proven }) => {
    expect([of[page].verdict, of[`${page}-sound`].verdict]).toEqual(['fail', 'pass']);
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
    expect(of.decoration.verdict).toBe('warn');
  });

  test('an easing camera warns, and hides no fault of the player', () => {
    expect([of.camera.verdict, of['camera-fast'].verdict]).toEqual(['warn', 'fail']);
  });

  test('the hook names the entities', () => {
    expect(['hero', 'boulder']).toContain(of.hook.findings[0].entity);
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
  ['cross-origin', 'fail'],
  ['cross-origin-sound', 'pass'],
])('%s ends in %s', async (page, verdict) => {
  const args = [...QUICK, '--allow-private', '--json', '--format', 'json', '--out', await project()];
  const { stdout } = await cli([fixture(`rates/${page}.html`), ...args]);
  expect(JSON.parse(stdout).verdict).toBe(verdict);
});
