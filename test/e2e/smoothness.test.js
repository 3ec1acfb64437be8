import { expect, test } from 'vitest';
import { judged } from '../support/timing.js';

const smoothness = (page) => judged('smoothness', page, '--rates', '60,144');

test('fixed steps drawn as they are repeat 7 frames in 12 at 144 Hz', async () => {
  const { verdict, kind, metrics } = await smoothness('rates/fixed-steps-sound');
  expect([verdict, kind]).toEqual(['warn', 'repeated-frames']);
  expect(metrics.repeatedFrames[144]).toBeCloseTo(7 / 12, 1);
});

test('interpolated steps repeat none', async () => {
  const { verdict, metrics } = await smoothness('platformer/fixed');
  expect(verdict).toBe('pass');
  expect(metrics.repeatedFrames[144]).toBeLessThan(0.05);
});

test('hops on a grid are not judder', async () => {
  expect((await smoothness('rates/grid-sound')).verdict).toBe('skipped');
});
