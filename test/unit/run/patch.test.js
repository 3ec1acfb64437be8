import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { patchOf } from '../../../src/run/fix/patch.ts';
import { sitesOf } from '../../support/instrumented.js';

const GAME = `let x = 0;
function frame() {
  x += 2;
  id = requestAnimationFrame(frame);
}
let id = requestAnimationFrame(frame);
`;

function repairOf(text, { name = 'game.js', remedy, delta } = {}) {
  const spot = { name, text, delta, site: sitesOf(text).find(({ kind }) => kind === 'step') };
  return { served: spot, source: spot, remedy };
}

function applied(text, { diff }, name = 'game.js') {
  const folder = mkdtempSync(join(tmpdir(), 'loop-audit-patch-'));
  writeFileSync(join(folder, name), text);
  execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: folder, input: diff });
  const result = readFileSync(join(folder, name), 'utf8');
  rmSync(folder, { recursive: true });
  return result;
}

function xAfterASecond(text, rateHz) {
  let waiting = [];
  const request = (callback) => waiting.push(callback);
  const read = new Function('requestAnimationFrame', 'globalThis', `${text}\nreturn () => x;`)(request, {
    requestAnimationFrame: request,
  });
  for (let frame = 0; frame < rateHz; frame++) {
    const due = waiting;
    waiting = [];
    for (const callback of due) callback((frame * 1000) / rateHz);
  }
  return read();
}

test.each([
  ['a statement', { how: 'pace' }],
  ['the loop', undefined],
])('a patch of %s keeps 60 Hz as it is, and brings 240 Hz to it', async (_, remedy) => {
  const patch = patchOf([repairOf(GAME, { remedy })], 60);
  const patched = applied(GAME, patch);
  expect(await patch.rewrite('', GAME)).toBe(patched);
  expect([xAfterASecond(GAME, 240), xAfterASecond(patched, 60)]).toEqual([480, 120]);
  expect(Math.abs(xAfterASecond(patched, 240) - 120)).toBeLessThanOrEqual(2);
});

test.each([
  ['CRLF', 'game.js', GAME.replaceAll('\n', '\r\n')],
  ['a byte order mark', 'game.js', `\uFEFF${GAME}`],
  ['no last line break', 'game.js', GAME.trimEnd()],
  ['a space and accents in its name', 'mon jeu é.js', GAME],
  [
    'TypeScript in a component',
    'Game.vue',
    `<script setup lang="ts">\nimport a from 'a';\n${GAME.replace('x = 0', 'x: number = 0')}</script>`,
  ],
])('git applies the patch of a file with %s', (_, name, text) => {
  const patched = applied(text, patchOf([repairOf(text, { name, remedy: { how: 'pace' } })], 60), name);
  expect(patched).toContain('x += 2 * frameScale;');
  expect(sitesOf(patched).length).toBeGreaterThan(sitesOf(text).length);
  expect([/(?<!\r)\n/.test(patched), patched.lastIndexOf('\uFEFF')]).toEqual([
    !text.includes('\r'),
    text.indexOf('\uFEFF'),
  ]);
});

test('a frame time that is in scope is used, and nothing else is added', () => {
  const patch = patchOf([repairOf(GAME, { remedy: { how: 'pace' }, delta: { name: 'delta', unit: 'ms' } })], 60);
  expect(applied(GAME, patch)).toBe(GAME.replace('x += 2', 'x += 2 * delta / (1000 / 60)'));
});

test.each(['https://cdn.example/game.js', '../game.js'])('there is no patch of %s', (name) => {
  expect(patchOf([repairOf(GAME, { name, remedy: { how: 'pace' } })], 60)).toBeUndefined();
});
