import { expect, test } from 'vitest';
import { audit, fixture } from '../support/cli.js';
import { blames } from '../support/lifecycle.js';

async function remount(faults) {
  const page = fixture(`lifecycle/remount.html?faults=${faults}`);
  return (await audit(page, '--only', 'remount', '--cycles', '4', '--play', '1500')).audits.remount;
}

test('a sound game passes, though a cloud follows the time of day', async () => {
  expect(await remount('none')).toMatchObject({
    verdict: 'pass',
    metrics: { mounts: 4, upsets: ['instant', 'loading', 'key-held'] },
  });
});

test('a surviving loop makes mount 4 twice as fast as mount 2', async () => {
  const result = await remount('shared-loop');
  expect(blames(result)[0]).toEqual(['speed', 'fail', 'requestAnimationFrame(frame);']);
  expect(result.findings[0].magnitude).toBeCloseTo(2, 1);
});

test('a start-up that outlives its unmount leaves a loop and a canvas', async () => {
  const result = await remount('async-init');
  expect(blames(result)).toEqual([
    ['extra-loop', 'fail', 'requestAnimationFrame(frame);'],
    ['extra-canvas', 'fail', expect.stringContaining("createElement('canvas')")],
  ]);
  expect(result.exhibits.map(({ title }) => title)).toContain('After an unmount during loading');
});

test('a clean-up that needs a finished start-up throws', async () => {
  expect(blames(await remount('early-destroy'))).toEqual([['error', 'fail', expect.stringContaining('getContext')]]);
});

test('a game that starts only once is dead from mount 2 on', async () => {
  expect(blames(await remount('starts-once'))).toEqual([['dead', 'fail', 'requestAnimationFrame(frame);']]);
});

test('state that outlives a mount warns at its variable', async () => {
  expect(blames(await remount('stale-state'))).toEqual([['stale-state', 'warn', 'const sharedWorld = createWorld();']]);
});

test('a dirty pooled object and a key that stays down each warn', async () => {
  const result = await remount('dirty-pool,stuck-key');
  expect(blames(result)).toEqual([
    ['stuck-key', 'warn', expect.stringContaining("addEventListener('keydown'")],
    ['stale-state', 'warn', 'const balls = [];'],
  ]);
  expect(result.findings[1].message).toContain('reuses balls[0]');
});
