import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createLoop } from '../../../src/kit/index.ts';
import { fakeDisplay } from '../../support/fake-display.js';

const STEP_MS = 1000 / 60;
const SEEDED = { seed: 60, numRuns: 300 };
const between = (min, max) => fc.double({ min, max, noNaN: true });

afterEach(() => vi.unstubAllGlobals());

/** What a started loop does in each of these frames. */
function play(stampsMs, options) {
  const display = fakeDisplay();
  const frames = [];
  let steps = 0;
  const draw = (alpha) => {
    frames.push({ steps, alpha });
    steps = 0;
  };
  createLoop(() => steps++, draw, options).start();
  stampsMs.forEach(display.frame);
  return frames;
}

const stampsOf = (firstMs, gapsMs) => gapsMs.reduce((stamps, gapMs) => stamps.concat(stamps.at(-1) + gapMs), [firstMs]);
const totalSteps = (frames) => frames.reduce((total, { steps }) => total + steps, 0);

describe('for any frames', () => {
  const nearWholeSteps = fc.tuple(fc.integer({ min: 1, max: 3 }), between(-2, 2)).map(([n, ms]) => n * STEP_MS + ms);
  const gapsUnderCap = fc.array(fc.oneof(between(0, 3.8 * STEP_MS), nearWholeSteps), { maxLength: 400, size: 'max' });

  test('steps and alpha add up to the time that has passed', () => {
    const property = fc.property(fc.oneof(fc.constant(0), between(0, 1e7)), gapsUnderCap, (firstMs, gapsMs) => {
      const stampsMs = stampsOf(firstMs, gapsMs);
      const frames = play(stampsMs);
      const due = (stampsMs.at(-1) - firstMs) / STEP_MS;
      expect(frames).toHaveLength(stampsMs.length);
      expect(Math.abs(totalSteps(frames) + frames.at(-1).alpha - due)).toBeLessThan(0.13);
    });
    fc.assert(property, SEEDED);
  });

  test('no gap gives more steps than the cap, or an alpha outside 0 to 1', () => {
    const gaps = fc.array(fc.oneof(between(-50, 200), between(0, 1e9), nearWholeSteps), { maxLength: 60 });
    const property = fc.property(gaps, fc.integer({ min: 1, max: 10 }), (gapsMs, maxSteps) =>
      play(stampsOf(0, gapsMs), { maxSteps }).every(
        ({ steps, alpha }) => steps <= maxSteps && alpha >= 0 && alpha <= 1,
      ),
    );
    fc.assert(property, SEEDED);
  });

  test('every display rate gives the chosen step rate', () => {
    const property = fc.property(between(30, 500), fc.constantFrom(30, 50, 60, 100), (rateHz, stepsPerSecond) => {
      const stampsMs = Array.from({ length: Math.ceil(rateHz * 5) }, (_, frame) => (frame * 1000) / rateHz);
      const due = (stampsMs.at(-1) / 1000) * stepsPerSecond;
      expect(Math.abs(totalSteps(play(stampsMs, { stepsPerSecond })) - due)).toBeLessThan(1.13);
    });
    fc.assert(property, { ...SEEDED, numRuns: 100 });
  });

  test('jittery 60 Hz frames get exactly one step each', () => {
    const property = fc.property(fc.array(between(-1, 1), { minLength: 100, maxLength: 200 }), (jittersMs) => {
      const frames = play(jittersMs.map((jitterMs, frame) => 500 + frame * STEP_MS + jitterMs));
      return frames.slice(1).every(({ steps }) => steps === 1);
    });
    fc.assert(property, SEEDED);
  });

  test('any order of start, stop, hide and show leaves one loop or none', () => {
    const property = fc.property(fc.array(fc.constantFrom('start', 'stop', 'hide', 'show')), (actions) => {
      const display = fakeDisplay();
      const loop = createLoop(vi.fn(), vi.fn());
      actions.forEach((action, index) => {
        (loop[action] ?? display[action])();
        display.frame(index * STEP_MS);
      });
      const started = actions.lastIndexOf('start') > actions.lastIndexOf('stop');
      expect(display.requests.size).toBe(started && !document.hidden ? 1 : 0);
      expect(display.listeners()).toBe(started ? 1 : 0);
    });
    fc.assert(property, SEEDED);
  });
});

test('a first timestamp of 0 counts', () => {
  expect(play([0, STEP_MS]).map(({ steps }) => steps)).toEqual([0, 1]);
});

test('time spent hidden is not made up', () => {
  const display = fakeDisplay();
  const step = vi.fn();
  createLoop(step, vi.fn()).start();
  display.frame(0);
  display.hide();
  display.show();
  display.frame(30_000);
  display.frame(30_000 + STEP_MS);
  expect(step.mock.calls).toEqual([[1 / 60]]);
});

test('without pauseWhenHidden nothing listens for visibility, and stop and start make no time up', () => {
  const display = fakeDisplay();
  const step = vi.fn();
  const loop = createLoop(step, vi.fn(), { pauseWhenHidden: false });
  loop.start();
  display.frame(0);
  loop.stop();
  display.hide();
  loop.start();
  display.frame(30_000);
  display.frame(30_000 + STEP_MS);
  expect([display.listeners(), step.mock.calls.length]).toEqual([0, 1]);
});

test('stop inside a step ends the frame there', () => {
  const display = fakeDisplay();
  const step = vi.fn(() => loop.stop());
  const draw = vi.fn();
  const loop = createLoop(step, draw);
  loop.start();
  display.frame(0);
  display.frame(70);
  expect([step.mock.calls.length, draw.mock.calls.length, display.requests.size]).toEqual([1, 1, 0]);
});

test.each([{ stepsPerSecond: 0 }, { stepsPerSecond: Number.NaN }, { maxSteps: 0 }, { maxSteps: 1.5 }])(
  'refuses %o',
  (options) => {
    expect(() => createLoop(vi.fn(), vi.fn(), options)).toThrow(RangeError);
  },
);
