import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Clock } from '../../../src/page/clock/clock.ts';
import { Display, SLOWNESS } from '../../../src/page/clock/display.ts';

const SEEDED = { seed: 7, numRuns: 200 };

function newClock() {
  const errors = [];
  const clock = new Clock({ yield: async () => {}, report: (error) => errors.push(error), stack: () => '' });
  return { clock, errors };
}

const check = (arbitraries, property) => fc.assert(fc.asyncProperty(...arbitraries, property), SEEDED);
const delays = fc.array(fc.nat(200), { maxLength: 40 });

describe('timers', () => {
  test('run at their due time, in order of that time and then of creation, however time is cut up', () =>
    check([delays, fc.integer({ min: 1, max: 90 })], async (delaysMs, stepMs) => {
      const { clock } = newClock();
      const ran = [];
      for (const [order, delayMs] of delaysMs.entries()) {
        clock.setTimer('timeout', () => ran.push({ order, atMs: clock.nowMs }), delayMs);
      }
      while (clock.nowMs <= 200) await clock.runTimers(clock.nowMs + stepMs);
      expect(ran).toEqual(delaysMs.map((atMs, order) => ({ order, atMs })).sort((a, b) => a.atMs - b.atMs));
    }));

  test('never run once cleared, also by a timer that is due at the same time', () =>
    check([delays, fc.nat()], async (delaysMs, pick) => {
      const { clock } = newClock();
      const ran = [];
      const victim = pick % Math.max(1, delaysMs.length);
      clock.setTimer('timeout', () => clock.clearTimer(ids[victim]), delaysMs[victim] ?? 0);
      const ids = delaysMs.map((delayMs, order) => clock.setTimer('timeout', () => ran.push(order), delayMs));
      await clock.runTimers(200);
      expect(ran.sort((a, b) => a - b)).toEqual([...delaysMs.keys()].filter((order) => order !== victim));
    }));

  test('nested more than five deep wait at least 4 ms', () =>
    check([fc.nat(6)], async (delayMs) => {
      const { clock } = newClock();
      const timesMs = [0];
      const again = () => timesMs.push(clock.nowMs) <= 10 && clock.setTimer('timeout', again, delayMs);
      clock.setTimer('timeout', again, delayMs);
      await clock.runTimers(1000);
      const gapsMs = timesMs.slice(1).map((timeMs, at) => timeMs - timesMs[at]);
      expect(gapsMs).toEqual([...Array(6).fill(delayMs), ...Array(4).fill(Math.max(4, delayMs))]);
    }));

  test('on an interval keep their phase, and skip the beats that a long task took', () =>
    check([fc.integer({ min: 4, max: 100 }), fc.nat(1000)], async (periodMs, hitchMs) => {
      const { clock } = newClock();
      const timesMs = [];
      clock.setTimer('interval', () => timesMs.push(clock.nowMs), periodMs);
      clock.nowMs += hitchMs;
      await clock.runTimers(2000);
      expect(timesMs[0]).toBe(Math.max(periodMs, hitchMs));
      expect(timesMs.slice(1).filter((timeMs) => timeMs % periodMs !== 0)).toEqual([]);
      expect(timesMs).toHaveLength(1 + Math.floor(2000 / periodMs) - Math.floor(timesMs[0] / periodMs));
    }));

  test('wake once a second while throttled', async () => {
    const { clock } = newClock();
    const timesMs = [];
    clock.setTimer('interval', () => timesMs.push(clock.nowMs), 16);
    clock.throttled = true;
    await clock.runTimers(3500);
    expect(timesMs).toEqual([1000, 2000, 3000]);
  });
});

describe('frames', () => {
  test('run the callbacks requested before them, in order and with one stamp, past one that throws', () =>
    check([fc.array(fc.constantFrom('plain', 'again', 'throws', 'cancels'), { maxLength: 20 })], async (kinds) => {
      const { clock, errors } = newClock();
      const ran = [];
      const ids = kinds.map((kind, order) =>
        clock.requestFrame((stampMs) => {
          ran.push([order, stampMs]);
          if (kind === 'again') clock.requestFrame(() => ran.push('too soon'));
          if (kind === 'cancels') clock.cancelFrame(ids[order + 1]);
          if (kind === 'throws') throw new Error('in a frame');
        }),
      );
      await clock.runFrame(16.7);
      const expected = [];
      for (const order of kinds.keys())
        if (!(kinds[order - 1] === 'cancels' && expected.at(-1) === order - 1)) expected.push(order);
      expect(ran).toEqual(expected.map((order) => [order, 16.7]));
      expect(errors).toHaveLength(expected.filter((order) => kinds[order] === 'throws').length);
    }));

  test('come at the display rate, on a 0.1 ms grain, without drift', () =>
    check([fc.integer({ min: 24, max: 360 }), fc.integer()], async (rateHz, seed) => {
      const display = new Display(rateHz, seed, 0);
      const stampsMs = [0];
      for (let frame = 0; frame <= rateHz; frame++, display.shown()) stampsMs.push(display.next(stampsMs.at(-1)));
      expect(Math.abs(stampsMs.at(-1) - stampsMs[1] - 1000 * SLOWNESS)).toBeLessThan(0.25);
      expect(stampsMs.filter((stampMs) => Math.abs(stampMs * 10 - Math.round(stampMs * 10)) > 1e-6)).toEqual([]);
    }));
});

/** What `work` returns in each of ten frames. */
async function inFrames(work) {
  const { clock } = newClock();
  const results = [];
  for (let count = 0; count < 10; count++) {
    clock.requestFrame(() => results.push(work(clock)));
    await clock.runFrame(clock.nowMs + 4);
  }
  return results;
}

test('a frame that reads the clock for each of many vertices soon takes no time', async () => {
  const tookMs = await inFrames((clock) => {
    const fromMs = clock.nowMs;
    for (let vertex = 0; vertex < 30_000; vertex++) clock.read();
    return clock.nowMs - fromMs;
  });
  expect(tookMs.slice(3)).toEqual([0, 0, 0, 0, 0, 0, 0]);
});

test('a busy-wait in each frame is soon as cheap as the first', async () => {
  const reads = await inFrames((clock) => {
    let count = 0;
    for (const untilMs = clock.nowMs + 8; clock.read() < untilMs; ) count++;
    return count;
  });
  expect(Math.max(reads[0], ...reads.slice(7))).toBeLessThan(5000);
});

test('a busy-wait on the clock ends', () => {
  const { clock } = newClock();
  let reads = 0;
  while (clock.read() < 50 && reads < 1e6) reads++;
  expect(clock.nowMs).toBeCloseTo(50, 0);
});
