import { expect, test } from 'vitest';
import { knownAmong } from '../../../src/run/baseline/known-findings.ts';

const PER_FRAME = { 90: 0.5, 120: 1, 144: 1.4, 165: 1.75, 240: 3 };
const findingOf = (id, changes) => ({
  id: `refresh-rate/${id}`,
  level: 'fail',
  message: 'rival.x advances',
  magnitude: 3,
  magnitudes: PER_FRAME,
  ...changes,
});
const isAccepted = (now, before) => knownAmong([now], [before]).length === 1;

test('a baseline of 0.1.0 accepts its fault at more rates, and under another name and cause', () => {
  const before = findingOf('step-dependent/aaaaaaaa', { magnitude: 1.75, magnitudes: undefined });
  expect(isAccepted(findingOf('per-frame/bbbbbbbb'), before)).toBe(true);
  expect(isAccepted(findingOf('counted-in-frames/bbbbbbbb'), before)).toBe(false);
  expect(isAccepted(findingOf('per-frame/bbbbbbbb'), { ...before, magnitude: 0.2 })).toBe(false);
});

test('a fault is compared at the rates that both runs have', () => {
  const before = findingOf('per-frame/aaaaaaaa', { magnitude: 1.4, magnitudes: { 144: 1.4 } });
  expect(isAccepted(findingOf('per-frame/aaaaaaaa'), before)).toBe(true);
  expect(isAccepted(findingOf('per-frame/aaaaaaaa', { magnitudes: { 144: 2 } }), before)).toBe(false);
});

test('another entity is another fault, unless both are of the whole game', () => {
  const [one, other] = ['per-frame/aaaaaaaa', 'per-frame/bbbbbbbb'];
  const whole = { message: 'The game advances' };
  expect(isAccepted(findingOf(one), findingOf(other))).toBe(false);
  expect(isAccepted(findingOf(one, whole), findingOf(other, whole))).toBe(true);
});
