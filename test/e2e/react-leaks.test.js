import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bundle } from '../support/bundle.js';
import { audit } from '../support/cli.js';
import { BUTTONS, blames } from '../support/lifecycle.js';

const releases = (three, pixi, phaser) => ({
  alias: { three: `three-${three}`, 'pixi.js': `pixi-${pixi}`, phaser: `phaser-${phaser}/dist/phaser.js` },
});
const BUILDS = {
  leaky: releases('0.161.0', '8.11.0', '3.1.0'),
  fixed: releases('0.162.0', '8.14.2', '3.1.1'),
  // As sites are deployed: nothing tells the engine's code from the game's.
  current: { minify: true, sourcemap: false },
};
const sites = {};

beforeAll(async () => {
  for (const [name, options] of Object.entries(BUILDS)) {
    // Phaser 3.1 is not valid in a module.
    sites[name] = await bundle('lifecycle/react', { format: 'iife', ...options });
  }
});
afterAll(() => Promise.all(Object.values(sites).map((site) => site.remove())));

async function run(build, page, only = 'leaks') {
  const options = ['--only', only, '--cycles', '3', '--play', '500', '--timeout', '3m'];
  return (await audit(join(sites[build].folder, page), ...BUTTONS, ...options)).audits[only];
}

test("three.js 0.161's OrbitControls leave a listener, and 0.162's do not", async () => {
  const [listener] = (await run('leaky', 'three.html')).findings;
  expect(listener).toMatchObject({
    kind: 'listener-leak',
    level: 'fail',
    entity: 'keydown listener on document',
    source: { file: 'three.jsx' },
  });
  expect(listener.related[0].source.file).toContain('OrbitControls.js');
  expect((await run('fixed', 'three.html')).verdict).toBe('pass');
});

test('PixiJS 8.11 keeps every canvas, and 8.14 does not', async () => {
  const [canvas] = (await run('leaky', 'pixi.html')).findings;
  expect(canvas).toMatchObject({
    kind: 'detached-node-leak',
    message: expect.stringContaining('inside PixiJS'),
    entity: 'detached <canvas>',
  });
  expect(canvas.retainers[0]).toBe('canvasCache[…]');
  expect((await run('fixed', 'pixi.html')).verdict).toBe('pass');
});

test('Phaser 3.1.0 leaves its AudioContext open', async () => {
  const failures = blames(await run('leaky', 'phaser.html')).filter(([, level]) => level === 'fail');
  expect(failures).toEqual([['audio-context-leak', 'fail', expect.stringContaining('new Phaser.Game')]]);
});

test("Phaser's own listener is named as Phaser's, also without a source map", async () => {
  expect(await run('current', 'phaser.html')).toMatchObject({
    verdict: 'warn',
    findings: [{ kind: 'listener-leak', source: { owner: 'engine', engine: 'Phaser' } }],
  });
});

test("Strict Mode's double mount is played on a production build", async () => {
  const faulty = await run('fixed', 'effects.html?faults=strict-mode', 'remount');
  expect(faulty.findings.map(({ kind }) => kind)).toEqual(['extra-loop', 'extra-canvas']);
  expect(faulty.summary).toContain('Strict Mode');
  const sound = await run('fixed', 'effects.html', 'remount');
  expect([sound.verdict, sound.metrics.upsets.at(-1)]).toEqual(['pass', 'strict-mode']);
});
