import fc from 'fast-check';
import { expect, test } from 'vitest';
import { heapGrowth, partGrowth, roundOver, steadyGrowth, uncertainGrowth } from '../../../src/analysis/growth.ts';

const SEEDED = { seed: 20, numRuns: 500 };
const CYCLES = 20;
const series = (valueAt, length = CYCLES) => Array.from({ length }, (_, index) => valueAt(index));
const base = fc.integer({ min: 0, max: 1e8 });
const noise = (bytes) => fc.array(fc.integer({ min: -bytes, max: bytes }), { minLength: CYCLES, maxLength: CYCLES });
/** Compiled code: much at first, and ever less. */
const warmUp = (bytes) => (index) => bytes * (1 - 0.6 ** index);

test('a straight line grows by its slope, at any length from three', () => {
  const property = fc.property(base, fc.nat(1e6), fc.integer({ min: 3, max: 60 }), (start, slope, length) => {
    expect(steadyGrowth(series((index) => start + slope * index, length))).toBeCloseTo(slope, 3);
  });
  fc.assert(property, SEEDED);
});

test('10 kB a cycle shows through warm-up and noise', () => {
  const property = fc.property(base, fc.nat(2e6), noise(2000), (start, compiled, errors) => {
    const growth = steadyGrowth(series((index) => start + warmUp(compiled)(index) + 10_000 * index + errors[index]));
    expect(growth).toBeGreaterThan(5000);
    expect(growth).toBeLessThan(15_000);
  });
  fc.assert(property, SEEDED);
});

test('a cache that is full four cycles before the end does not grow', () => {
  const property = fc.property(base, fc.nat(1e7), fc.nat(CYCLES - 4), (start, entryBytes, entries) => {
    expect(steadyGrowth(series((index) => start + entryBytes * Math.min(index, entries)))).toBe(0);
  });
  fc.assert(property, SEEDED);
});

test('a sawtooth does not grow, at any phase, while two teeth fit after the warm-up', () => {
  const property = fc.property(
    base,
    fc.nat(1e7),
    fc.integer({ min: 2, max: 7 }),
    fc.nat(7),
    (start, step, period, phase) => {
      expect(steadyGrowth(series((index) => start + step * ((index + phase) % period)))).toBe(0);
    },
  );
  fc.assert(property, SEEDED);
});

test('one step up, of any size and at any time, is no growth', () => {
  const property = fc.property(base, fc.nat(1e9), fc.nat(CYCLES), (start, step, at) => {
    expect(steadyGrowth(series((index) => start + (index >= at ? step : 0)))).toBe(0);
  });
  fc.assert(property, SEEDED);
});

test('one fall hides no growth, once the heap has risen for longer than before it', () => {
  const property = fc.property(base, fc.integer({ min: 3e4, max: 1e8 }), fc.nat(20), (start, freed, before) => {
    const fell = series((index) => start + 10_000 * index - (index > before ? freed : 0), 2 * before + 5);
    expect(partGrowth(fell)).toBeCloseTo(10_000, 3);
    expect(uncertainGrowth({ script: fell, workers: [] })).toBe(0);
  });
  fc.assert(property, SEEDED);
});

test('the first fall of a sawtooth is in doubt until the second, and is never taken for growth', () => {
  const property = fc.property(base, fc.integer({ min: 4, max: 30 }), fc.nat(90), (start, period, after) => {
    const teeth = series((index) => start + 10_000 * ((index + 1) % period), period + after);
    expect(partGrowth(teeth)).toBe(steadyGrowth(teeth));
    expect(uncertainGrowth({ script: teeth, workers: [] })).toBeCloseTo(after < period ? 10_000 : 0, 3);
  });
  fc.assert(property, SEEDED);
});

test('noise alone grows by less than its own size', () => {
  const property = fc.property(base, noise(5000), (start, errors) => {
    expect(steadyGrowth(series((index) => start + errors[index]))).toBeLessThan(2500);
  });
  fc.assert(property, SEEDED);
});

test('two samples show nothing', () => {
  expect(steadyGrowth([0, 1e9])).toBe(0);
});

test('a fall in one part of the heap hides no rise in another', () => {
  const flat = series(() => 0);
  const heap = {
    script: series((index) => index * 10),
    dom: series((index) => -index * 99),
    buffers: flat,
    workers: flat,
  };
  expect(heapGrowth(heap)).toBe(10);
});

test('names the round in which a limit is passed, ahead or behind', () => {
  expect(roundOver([1, 2, 3, 4], 1, 16)).toBe(17);
  expect(roundOver([2, 4, 6], 2, 16)).toBe(9);
  expect(roundOver([10, 20, 30], 10, 16)).toBe(2);
});
