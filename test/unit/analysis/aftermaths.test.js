import { expect, test } from 'vitest';
import {
  billsOf,
  displacementOf,
  hasDeadControls,
  lateGrowthOf,
  twinsOf,
} from '../../../src/analysis/stall/compare-aftermaths.ts';

const EMPTY = { places: [], peaks: [], readouts: [], prompts: [], answers: true, runsOnTimer: false };
const twins = (byDuration) =>
  twinsOf(Object.entries(byDuration).map(([ms, fields]) => ({ ...EMPTY, durationMs: Number(ms), ...fields })));
const at = (xs) => ({
  places: Object.entries(xs).map(([look, x]) => ({ look, x, y: 0, stridePx: 20, isSteered: look === 'hero' })),
});

test('the world is displaced if most of it is, and not for one cloud', () => {
  const brief = at({ hero: 100, rock: 300, cloud: 500 });
  expect(displacementOf(twins({ 3000: brief, 30000: at({ hero: 100, rock: 300, cloud: 700 }) }))).toBeUndefined();
  expect(displacementOf(twins({ 3000: brief, 30000: at({ hero: 100, rock: 380, cloud: 700 }) }))).toMatchObject({
    look: 'rock',
    px: 80,
  });
});

test('a loop on a timer may go on in its normal steps', () => {
  expect(
    displacementOf(twins({ 3000: at({ hero: 0 }), 30000: { ...at({ hero: 90 }), runsOnTimer: true } })),
  ).toBeUndefined();
});

test('growth is a pile-up only in proportion to the absence', () => {
  const peak = (count) => ({ peaks: [{ look: 'rock', count }] });
  const withHalf = (count) => lateGrowthOf(twins({ 3000: peak(4), 16000: peak(count), 30000: peak(22) }), 5);
  expect([withHalf(13), withHalf(4)]).toMatchObject([{ added: 18, isConfirmed: true }, { isConfirmed: false }]);
});

test('what stands still piles up only if it had grown in another absence too', () => {
  const peak = (count) => ({ peaks: [{ look: 'alien', count, isStill: true }] });
  const rows = twins({ 3000: peak(48), 16000: peak(72), 30000: peak(120) });
  expect([lateGrowthOf(rows, 5), lateGrowthOf(rows, 5, 'alien')]).toMatchObject([
    undefined,
    { added: 72, isConfirmed: true },
  ]);
});

test('a number that falls by all of the time away has a share of 1', () => {
  const rent = (leap) => ({ readouts: [{ kind: 'number', look: 'coins', leap, change: -24, changeMs: 4000 }] });
  expect(billsOf(twins({ 3000: rent(-18), 30000: rent(-180) }))).toMatchObject([{ perSecond: -6, share: 1 }]);
});

test('controls are dead after a blink, unless the game shows something new', () => {
  const deaf = { answers: false };
  const after = (blink) => hasDeadControls(twins({ 0: {}, 100: blink, 3000: deaf, 30000: deaf }));
  expect([after(deaf), after({ ...deaf, prompts: ['word paused'] }), after({})]).toEqual([true, false, false]);
});

test('crowds of sparks do not outvote the rest of the world', () => {
  const sparks = ['red', 'blue', 'green'].flatMap((look) => Array(12).fill(at({ [look]: 0 }).places[0]));
  const world = (x) => ({ places: [...sparks, ...at({ rival: x, wall: x + 200, label: x + 400 }).places] });
  expect(displacementOf(twins({ 3000: world(100), 30000: world(160) }))).toMatchObject({ px: 60 });
});

test('scenery that comes round after the long absence is displaced only if a third differs from both', () => {
  const [here, there] = [at({ rock: 100, tree: 300 }), at({ rock: 180, tree: 380 })];
  expect(displacementOf(twins({ 3000: here, 16000: there, 30000: here }))).toMatchObject({ px: 80 });
  const between = at({ rock: 108, tree: 308 });
  expect(displacementOf(twins({ 3000: here, 16000: at({ rock: 116, tree: 316 }), 30000: between }))).toBeUndefined();
});
