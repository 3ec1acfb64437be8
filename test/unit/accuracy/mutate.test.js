import { expect, test } from 'vitest';
import { instrumented, mutated, sitesIn } from '../../../accuracy/mutate.js';

const GAME = `const dt = Math.min(now - last, 100);
x += speed * dt;
timer -= this.dt;
y = Math.min(y, 400) * scale;`;

test('each use of dt and each clamp of it is one mutant, with its line', () => {
  expect(sitesIn(GAME).map((site) => [site.kind, mutated(GAME, site).split('\n')[site.line - 1]])).toEqual([
    ['clamp', 'const dt = (now - last);'],
    ['dt', 'x += speed * (dt * byRate());'],
    ['dt', 'timer -= (this.dt * byRate());'],
  ]);
});

test('an instrumented script computes the same, and tells which sites ran', () => {
  const text = 'x = 2 * dt; if (x < 0) x = 3 * dt;';
  const sites = sitesIn(text);
  const hits = [];
  const run = new Function('dt', 'hit', `let x; ${instrumented(text, sites, (site) => sites.indexOf(site))} return x;`);
  expect([run(5, (id, value) => hits.push(id) && value), hits]).toEqual([10, [0]]);
});

test('a minified script has none', () => {
  expect(sitesIn('x+=v*dt;'.repeat(100))).toEqual([]);
});
