import { describe, expect, test } from 'vitest';
import { editOf } from '../../../src/analysis/blame/fixes.ts';
import { instrument } from '../../../src/analysis/blame/instrument.ts';
import { textOf } from '../../../src/analysis/blame/shapes.ts';
import { certainStepsOf, isDelta, mirrorsOf, remaindersOf, suspectsOf } from '../../../src/analysis/blame/suspects.ts';
import { findCure } from '../../../src/gather/blame/search.ts';
import { playInstrumented, sitesOf } from '../../support/instrumented.js';

const game = (state, frame, more = '') =>
  `let ${state};\n${more}\nfunction frame(dt) {\n${frame}\n}\nconst read = () => x`;

// `fixed` is the blamed part with the edit made.
describe.each([
  {
    name: 'a variable',
    text: game('x = 0, y = 0', 'y += 9 * dt\nx += 2'),
    sort: 'steps',
    blamed: 'x += 2',
    fixed: 'x += 2 * dt * 60',
  },
  {
    name: 'a counter',
    text: game('x = 0', 'let i = 0\ni++\nx++'),
    sort: 'steps',
    blamed: 'x++',
    fixed: 'x += dt * 60',
  },
  {
    name: 'friction',
    text: game('x = 900', 'x *= 0.99'),
    sort: 'steps',
    blamed: 'x *= 0.99',
    fixed: 'x *= 0.99 ** (dt * 60)',
  },
  {
    name: 'easing',
    text: game('x = 0', 'x += (900 - x) * 0.01'),
    sort: 'steps',
    blamed: 'x += (900 - x) * 0.01',
    fixed: 'x += (900 - x) * (1 - (1 - 0.01) ** (dt * 60))',
  },
  {
    name: 'immutable state',
    text: game('x, state = { at: 0 }', 'state = { at: state.at + 3 }; x = state.at; const shown = state.at + 7'),
    sort: 'steps',
    blamed: 'state.at + 3',
    fixed: 'state.at + 3 * dt * 60',
  },
  {
    name: 'the caller of a helper',
    text: game(
      'x, a = { n: 0 }, b = { n: 0 }',
      'add(b, 5 * dt); add(a, 2); x = a.n',
      'function add(to, by) { to.n += by }',
    ),
    sort: 'steps',
    blamed: 'add(a, 2)',
  },
  {
    name: 'a constant for the frame’s time',
    text: game('x = 0', 'update(1 / 60)', 'function update(seconds) { const v = 90; x += v * seconds }'),
    sort: 'times',
    blamed: 'update(1 / 60)',
    fixed: 'update(dt)',
  },
])('$name', ({ text, sort, blamed, fixed }) => {
  test('is the first suspect, and its remedy gives 240 Hz the play of 60 Hz', async () => {
    const { observed, sites } = await playInstrumented(text, [60, 240]);
    const [remedy] = suspectsOf(observed)[sort];
    const site = sites[remedy.site];
    expect(textOf(text, site.node)).toBe(blamed);

    const [usual, fast, cured] = [
      await playInstrumented(text, [60]),
      await playInstrumented(text, [240]),
      await playInstrumented(text, [240], [remedy]),
    ].map(({ value }) => value);
    expect(Math.abs(fast / usual - 1)).toBeGreaterThan(0.5);
    expect(Math.abs(cured / usual - 1)).toBeLessThan(0.03);

    const edit = editOf({ text, site, delta: { name: 'dt', unit: 'seconds' } }, remedy, { exact: 'dt * 60' });
    expect(edit && text.slice(site.node.start, edit.start) + edit.text + text.slice(edit.end, site.node.end)).toBe(
      fixed,
    );
  });
});

test('a limiter that drops its remainder is a suspect, and a fixed step is none', async () => {
  const limited = game('x = 0, waited = 0', 'waited += dt; if (waited < 0.016) return; waited = 0; x += 2');
  const { observed, sites } = await playInstrumented(limited, [60, 90]);
  const { limiters, steps } = suspectsOf(observed);
  expect([limiters.map(({ site }) => textOf(limited, sites[site].operand)), steps]).toEqual([['waited < 0.016'], []]);

  const stepped = game('x = 0, owed = 0', 'for (owed += dt; owed > 0.0166; owed -= 0.0166) x += 2');
  expect(suspectsOf((await playInstrumented(stepped, [60, 240])).observed)).toEqual({
    times: [],
    limiters: [],
    steps: [],
    others: [],
  });
});

describe('behind a limiter', () => {
  const limited = (keep, passed) =>
    game(
      'x = 0, now = 0, last = 0',
      `now += 1000 * dt; const elapsed = now - last; if (elapsed < 24) return; ${keep}; update(${passed})`,
      'function update(seconds) { x += 90 * seconds }',
    );
  const CARRIED = 'last = now - (elapsed % 24)';

  test.each([
    [CARRIED, 240],
    [CARRIED, { uneven: 240 }],
    ['last += 24', 240],
  ])('a time whose remainder is also kept by %s is counted twice, at %o Hz', async (keep, rate) => {
    const text = limited(keep, 'elapsed / 1000');
    const { observed, sites } = await playInstrumented(text, [60, rate]);
    const remedies = remaindersOf(observed);
    expect(remedies.map(({ site }) => textOf(text, sites[site].operand))).toEqual(['elapsed / 1000']);
    expect(suspectsOf(observed).times[0]).toEqual(remedies[0]);
    expect((await playInstrumented(text, [60])).value).toBeGreaterThan(110);
    expect(Math.abs((await playInstrumented(text, [60], remedies)).value - 90)).toBeLessThan(3);
  });

  test.each([
    [CARRIED, '(elapsed - (elapsed % 24)) / 1000'],
    [CARRIED, '0.024'],
    ['last = now', 'elapsed / 1000'],
    ['last = now', '(1.3 * elapsed) / 1000'],
  ])('with %s, %s is counted once', async (keep, passed) => {
    expect(remaindersOf((await playInstrumented(limited(keep, passed), [60, 240])).observed)).toEqual([]);
  });
});

test('a step is certain by its tallies only if it feeds on itself, and a chance only if it does not go by time', async () => {
  const text = game(
    'x = 0, waited = 0, aim = 0, level = 1, scratch = {}, a = 0, b = 0',
    `x += 70 * dt; waited += dt; const moved = waited > 0.0166 ? 5 : 0; if (moved) waited = 0; aim += moved;
    scratch.x = x; scratch.x += 12; level += 0.001;
    if (Math.random() < 0.01) a = 1;
    const chance = 2 * dt; if (Math.random() < chance) b = 1;`,
  );
  const { observed, sites } = await playInstrumented(text, [60, 240]);
  expect(certainStepsOf(observed).map(({ site }) => textOf(text, sites[site].operand))).toEqual([
    '0.001',
    'Math.random() < 0.01',
  ]);
});

test('a step behind a good limiter is not certain, however much longer its key was held at one rate', async () => {
  const text = game(
    'x = 0, owed = 0, seconds = 0',
    'seconds += dt; owed += dt; if (owed < 0.0166) return; owed -= 0.0166; if (seconds > 0.7) x += 7',
  );
  expect(certainStepsOf((await playInstrumented(text, [60, 240])).observed)).toEqual([]);
});

test('instrumented code computes what it did, on the same lines', async () => {
  const text = `let x = 0, calls = 0, name = ''
class Ball { #y = 1; items = [1, 2]; step(dt, { by } = { by: 2 }) { this.#y *= by; this.items[calls++ % 2] += dt; return++this.#y } }
const ball = new Ball(), twice = (n) => ({ n: n + n })
function frame(dt) {
  'use strict'
  if (calls > 20) return
  name += 'a' + calls
  x++
  ball?.step(dt), x && ball.step(1)
  label: for (let i = 0; i < 3; i++) { if (i) continue label; else x = Math.max(x, x + twice(i + 1).n) }
  x -= [1, 2].map((n) => n * 2).length
}
const read = () => JSON.stringify([x, calls, name, ball.items])`;
  const plain = new Function(`${text}\nreturn { frame, read };`)();
  for (let count = 0; count < 60; count++) plain.frame(1 / 60);
  expect((await playInstrumented(text, [60])).value).toBe(plain.read());
  expect(instrument(text, sitesOf(text), 0).split('\n')).toHaveLength(text.split('\n').length);
});

test('a loop that waits for a held counter still ends', async () => {
  const text = game('x = 0, n = { done: 0 }', 'n.done = 0; while (n.done < 2) n.done++; x = n.done');
  const site = sitesOf(text).findIndex(({ kind }) => kind === 'count');
  expect((await playInstrumented(text, [61], [{ site, how: 'pace' }])).value).toBe(2);
});

test('the search finds the two of nine steps that must both change', () => {
  const steps = Array.from({ length: 9 }, (_, site) => ({ site }));
  function* cures(remedies) {
    return [3, 7].every((site) => remedies.includes(steps[site]));
  }
  expect(findCure(cures, { steps, limiters: [], times: [], others: [] }).next().value).toEqual([steps[3], steps[7]]);
});

test('a test that is false for a long while is no limiter', async () => {
  const text = game('x = 0, seconds = 0', 'seconds += dt; if (seconds < 1.4) x += 2');
  expect(suspectsOf((await playInstrumented(text, [60, 240])).observed).limiters).toEqual([]);
});

test('a step and its opposite are changed together, and the last index of a list is no step', async () => {
  const text = game(
    'x = 0, y = 0, speed = 2, count = 0, list = []',
    `if (count++ % 40 < 20) x += speed; else x -= speed; y += speed;
    list.push(1); const size = list.length; for (let i = size - 1; i < size; i++) list[i] = list.length - 1`,
  );
  const { observed, sites } = await playInstrumented(text, [60, 240]);
  const { steps } = suspectsOf(observed);
  const textsOf = (remedies) => remedies.map(({ site }) => textOf(text, sites[site].node));
  const forward = steps[textsOf(steps).indexOf('x += speed')];
  const served = sites.map((site) => ({ ...site, text }));
  expect(textsOf(mirrorsOf(forward, steps, served)).sort()).toEqual(['x += speed', 'x -= speed']);
  expect(textsOf(steps).filter((statement) => statement.endsWith('- 1'))).toEqual([]);
});

test('a time that a function only returns is watched', async () => {
  const text = game('x = 0, ms = 0', 'ms = [dt * 1000]; x += 70 * seconds()', 'const seconds = () => ms[0] / 1000');
  const { observed } = await playInstrumented(text, [60, 240]);
  expect(observed.filter(isDelta).map(({ site }) => textOf(text, site.operand))).toContain('ms[0] / 1000');
});
