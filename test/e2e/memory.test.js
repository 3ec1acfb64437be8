import { expect, test } from 'vitest';
import { audit, fixture } from '../support/cli.js';
import { blames } from '../support/lifecycle.js';

const play = async (faults) =>
  (await audit(fixture(`lifecycle/memory.html?faults=${faults}`), '--only', 'memory')).audits.memory;

test('a sawtooth and a pool that fills pass, with a heap curve', async () => {
  const memory = await play('none');
  expect(memory.verdict).toBe('pass');
  expect(memory.exhibits[0].series[0].y).toEqual(memory.metrics.heapBytes);
});

test('a rewind buffer that is full after four minutes passes', async () => {
  const { verdict, summary, coverage } = await play('rewind');
  expect([verdict, summary]).toEqual(['pass', expect.stringContaining('grew for minutes')]);
  expect(coverage.playedMs).toBeGreaterThan(300_000);
});

test('growth in each frame, on each restart and on the GPU is traced to its line', async () => {
  const memory = await play('sparks,restart,textures');
  expect(blames(memory)).toEqual([
    ['heap-growth', 'fail', 'game.levels.push(new Level());'],
    ['heap-growth', 'fail', expect.stringContaining('sparks.push(new Spark())')],
    ['gpu-object-leak', 'fail', 'const texture = gl.createTexture();'],
  ]);
  expect(memory.findings[0].retainers).toEqual(['game.levels[…]', 'Level']);
  // 128 x 128 x 4 bytes, twice a second.
  expect(memory.findings[2].measured).toContain('7.86 MB a minute');
});

test('growth that a restart would clear is seen in unbroken play', async () => {
  expect(blames(await play('sparks,resets'))).toEqual([
    ['heap-growth', 'fail', expect.stringContaining('sparks.push(new Spark())')],
  ]);
});
