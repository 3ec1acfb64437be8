import { expect, test } from 'vitest';
import { elementShowing, findWanted, followThrough, joinPieces } from '../../../src/analysis/outlines.ts';

const VIEWPORT = { width: 800, height: 600 };
const BALL = { look: 'circle', looks: ['circle'], ids: [], moves: true };
const drawn = (id, x, restMs) => ({ id, looks: ['circle'], x, y: 100, width: 20, height: 20, restMs });
const found = (entities, wanted) => findWanted(entities, VIEWPORT, { ...BALL, ...wanted }).map(({ id }) => id);

test('a cannon at rest is not taken for the ball of its look', () => {
  expect(found([drawn(1, 50)])).toEqual([]);
  expect(found([drawn(1, 50), drawn(2, 90, 0), drawn(3, 200, 5000)])).toEqual([2]);
  expect(found([drawn(1, 50)], { moves: false })).toEqual([1]);
});

test('the entity that was measured goes before its likes, if it is in view', () => {
  expect(found([drawn(1, 50, 0), drawn(2, 90, 900)], { ids: [2] })).toEqual([2]);
  expect(found([drawn(1, 50, 0), drawn(2, 800, 0)], { ids: [2] })).toEqual([1]);
});

test('a film follows one entity, and not the last shot on its way out', () => {
  const pictures = [[drawn(1, 700, 0)], [drawn(2, 60, 0)], [drawn(3, 60, 0), drawn(2, 120, 0)], [drawn(3, 120, 0)]];
  expect(followThrough(pictures, VIEWPORT, BALL).map((box) => box?.x)).toEqual([undefined, 60, 120, undefined]);
});

test("a number's gauge leads to its element, but not to a bare tag or a place in a canvas", () => {
  expect(['p#score 0', 'span 0', '3,1 0'].map((id) => [...elementShowing(id)])).toEqual([['p#score'], [], []]);
});

test('small boxes that overlap become one, and two large sprites stay two', () => {
  const box = (x, width) => ({ x, y: 0, width, height: 20 });
  expect(joinPieces([box(10, 20), box(100, 20), box(20, 20)])).toEqual([box(15, 30), box(100, 20)]);
  expect(joinPieces([box(0, 500), box(100, 500)])).toHaveLength(2);
});
