import fc from 'fast-check';
import { expect, test } from 'vitest';
import { speedRatioOf } from '../../../src/analysis/speed-ratio.ts';

const SEEDED = { seed: 11, numRuns: 300 };
const between = (min, max) => fc.double({ min, max, noNaN: true });
const rates = fc.constantFrom(75, 120, 144, 165, 240);

/** Ways through the plane, by time in seconds. */
const ways = fc.oneof(
  fc.tuple(between(40, 400), between(-300, 300)).map(([vx, vy]) => (t) => [vx * t, vy * t]),
  fc.tuple(between(40, 200), between(200, 900)).map(([vx, gravity]) => (t) => [
    vx * t,
    -400 * t + (gravity * t * t) / 2,
  ]),
  fc.tuple(between(60, 200), between(1, 3)).map(([radius, turn]) => (t) => [
    radius * Math.cos(turn * t),
    radius * Math.sin(turn * t),
  ]),
  between(150, 400).map((speed) => (t) => [Math.abs(((speed * t) % 600) - 300), 0]),
);

function sample(way, rateHz, { phaseMs = 0, snap = (value) => value, seconds = 1.5 } = {}) {
  const timesMs = Array.from({ length: Math.floor(seconds * rateHz) }, (_, frame) => phaseMs + (frame * 1000) / rateHz);
  const points = timesMs.map((timeMs) => way(timeMs / 1000).map(snap));
  return { timesMs, xs: points.map(([x]) => x), ys: points.map(([, y]) => y) };
}

const check = (arbitraries, property) => fc.assert(fc.property(...arbitraries, property), SEEDED);

test('finds any ratio within 2%, whatever the delay', () =>
  check([ways, rates, between(0.4, 2.75), between(0, 0.1)], (way, rateHz, ratio, delay) => {
    const other = sample((t) => way(ratio * Math.max(0, t - delay)), rateHz);
    expect(Math.abs(speedRatioOf(sample(way, 60), other).ratio / ratio - 1)).toBeLessThan(0.02);
  }));

test('sees no difference beyond its error in fixed steps snapped to pixels', () =>
  check([ways, rates, between(0, 6)], (way, rateHz, phaseMs) => {
    const stepped = (t) => way(Math.floor(t * 60 + 0.01) / 60);
    const { ratio, error } = speedRatioOf(
      sample(stepped, 60, { snap: Math.round }),
      sample(stepped, rateHz, { phaseMs, snap: Math.round }),
    );
    expect(Math.abs(ratio - 1) - error).toBeLessThan(0.02);
  }));

test('times a thing that hops from cell to cell', () =>
  check([rates, between(0.1, 0.3), fc.constantFrom(1, 2)], (rateHz, period, ratio) => {
    const hops = (t) => [20 * Math.floor(t / period), 0];
    const timing = speedRatioOf(
      sample(hops, 60, { seconds: 3 }),
      sample((t) => hops(ratio * t), rateHz, { seconds: 3 }),
    );
    expect(Math.abs(timing.ratio / ratio - 1)).toBeLessThan(0.05);
  }));

test('gives no ratio for things that go different ways', () =>
  check([between(100, 400), between(0.6, 5.6)], (speed, angle) => {
    const toward = (heading) => (t) => [speed * t * Math.cos(heading), speed * t * Math.sin(heading)];
    expect(speedRatioOf(sample(toward(0), 60), sample(toward(angle), 144))).toBeUndefined();
  }));
