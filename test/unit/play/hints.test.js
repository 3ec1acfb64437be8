import { expect, test } from 'vitest';
import { purposeOf } from '../../../src/play/hints.ts';

test.each([
  ['▶ START GAME btn-start home-screen', 'starts'],
  ['Jugar menu-btn', 'starts'],
  ['Continue menu-item', 'leads-on'],
  ['How to play menu-btn', 'leads-away'],
  ['Main menu', 'leads-away'],
])('a button labelled "%s" %s', (label, purpose) => {
  expect(purposeOf({ label })).toBe(purpose);
});
