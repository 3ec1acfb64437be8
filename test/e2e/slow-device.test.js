import { expect, test } from 'vitest';
import { judged } from '../support/timing.js';

test('a clamp at one 60 Hz frame gives slow motion', async () => {
  const { verdict, kind, metrics } = await judged('slow-device', 'slow-motion');
  expect([verdict, kind]).toEqual(['warn', 'slow-motion']);
  expect(metrics.speed[30]).toBeCloseTo(0.5, 1);
  expect(metrics.speed[40]).toBeCloseTo(0.67, 1);
});

test('easing that overshoots in a long frame shakes', async () => {
  expect(await judged('slow-device', 'overshoot')).toMatchObject({ verdict: 'warn', kind: 'shaking' });
});

test('catching up with no cap spirals', async () => {
  const { kind, line, metrics } = await judged('slow-device', 'platformer/unclamped');
  expect([kind, line]).toEqual(['spiral', expect.stringContaining('requestAnimationFrame(frame)')]);
  expect(metrics.stepsPerFrame.at(-1)).toBeGreaterThan(100);
});

test.each(['slow-motion-sound', 'overshoot-sound', 'platformer/fixed'])('%s keeps its speed', async (page) => {
  const { verdict, metrics } = await judged('slow-device', page);
  expect(verdict).toBe('pass');
  expect(metrics.speed[40]).toBeCloseTo(1, 1);
});
