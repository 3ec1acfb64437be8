import { expect, test } from 'vitest';
import { numberEffects } from '../../../src/analysis/effects.ts';
import { weighEvidence } from '../../../src/analysis/evidence.ts';

const samples = (count, effects = {}) =>
  Array.from({ length: count }, () => ({ effects: new Map(Object.entries(effects)) }));
const rests = samples(16, { 'born rock': 1 });

test('an effect that comes with an input and never without it is proof', () => {
  const { proof, effects } = weighEvidence(samples(3, { 'born rock': 1, 'born shot': 1 }), [], rests);
  expect([proof, effects]).toEqual([1, ['born shot']]);
});

test('what also happens at rest is none, unless the input makes far more of it', () => {
  expect(weighEvidence(samples(6, { 'born rock': 1 }), [], rests).proof).toBeLessThanOrEqual(0);
  expect(weighEvidence(samples(3, { 'born rock': 4 }), [], rests).proof).toBe(1);
});

test('one coincidence is not enough', () => {
  expect(weighEvidence([...samples(1, { 'gone hero': 1 }), ...samples(2)], [], rests).proof).toBeLessThan(0.5);
});

test('a second key that does the same takes nothing from the first', () => {
  const jumps = () => samples(3, { 'swerve hero ys-': 30 });
  expect(weighEvidence(jumps(), [jumps()], rests).proof).toBe(1);
});

test('each number in a line is followed by itself', () => {
  const effects = numberEffects(['Gold 10 of 50', 'Day 1'], ['Gold 13 of 50', 'Day 1']);
  expect([...effects]).toEqual([['number Gold # of # 0+', 3]]);
});
