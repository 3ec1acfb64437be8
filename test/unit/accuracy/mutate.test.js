import { expect, test } from 'vitest';
import { instrumented, mutated, sitesIn } from '../../../accuracy/mutate.js';
import * as syntax from '../../../src/analysis/syntax.ts';

const GAME = `<p>speed * dt</p><script>const dt = Math.min(now - last, 100);
x += speed * dt;
timer -= this.dt;
y = Math.min(y, 400) * width;</script>`;

test('each use of dt and each clamp of it is one mutant, with its line', () => {
  const lineOf = (site) => mutated(GAME, { ...site, value: 1 / 60 }).split('\n')[site.line - 1];
  expect(sitesIn(GAME, syntax).map((site) => [site.kind, lineOf(site)])).toEqual([
    ['clamp', '<p>speed * dt</p><script>const dt = (now - last);'],
    ['dt', 'x += speed * 0.01667;'],
    ['dt', 'timer -= 0.01667;'],
  ]);
});

test('an instrumented script computes the same, and tells which sites ran', () => {
  const text = 'x = 2 * dt; if (x < 0) x = 3 * dt;';
  const sites = sitesIn(text, syntax);
  const hits = [];
  const run = new Function('dt', 'hit', `let x; ${instrumented(text, sites, (site) => sites.indexOf(site))} return x;`);
  expect([run(5, (id, value) => hits.push(id) && value), hits]).toEqual([10, [0]]);
});

test('a minified script has none', () => {
  expect(sitesIn('x+=v*dt;'.repeat(100), syntax)).toEqual([]);
});
