import { expect, test } from 'vitest';
import { speedOfSegment } from '../../../src/analysis/compare-speeds.ts';

/** A jump of 460 ms on the spot at `x`, first seen `fromMs` into it. */
function jump(rateHz, x, fromMs, speed = 1) {
  const frames = Math.floor(((460 - fromMs) * rateHz) / 1000 / speed);
  const timesMs = Array.from({ length: frames }, (_, frame) => fromMs + (frame * 1000) / rateHz);
  const ys = timesMs.map((ms) => fromMs + speed * (ms - fromMs)).map((ms) => 150 - 0.62 * ms + (0.62 / 460) * ms * ms);
  return { track: { look: 'hero', width: 40, height: 40 }, isTurn: false, timesMs, xs: ys.map(() => x), ys };
}

test.each([1, 2])(
  'a jump at %d times the speed is timed so when it is made beside the first and seen earlier',
  (speed) => {
    const { ratio, error } = speedOfSegment(jump(60, 400, 17), [jump(165, 380, 5, speed)]);
    expect(Math.abs(ratio / speed - 1)).toBeLessThan(error);
  },
);
