import { expect, test } from 'vitest';
import { judgeWith } from '../../../src/audits/audit.ts';
import { Budget } from '../../../src/scenarios/budget.ts';
import { needEveryControl } from '../../../src/scenarios/gameplay.ts';
import { within } from '../../../src/scenarios/rates/programme.ts';
import { auditOf, traceOf } from '../../support/judged.js';

function studioWith(remainingMs, gameplay) {
  const gaps = [];
  return { gaps, remainingMs: () => remainingMs, gap: (reason) => gaps.push(reason), need: async () => gameplay };
}

test('a part of the play that a slow machine has no time for is on record', () => {
  const parts = ['ArrowRight', 'Space'].map((input) => ({ input, durationMs: 1000 }));
  const [fast, slow] = [studioWith(10_000), studioWith(10_000)];
  expect([within(parts, [60, 140], 1, new Budget(fast)), fast.gaps]).toEqual([parts, []]);
  expect(within(parts, [60, 140], 30, new Budget(slow))).toEqual([parts[0]]);
  expect(slow.gaps).toEqual([expect.stringContaining('left out the play with Space')]);
});

test('so are inputs that were never tried', async () => {
  const studio = studioWith(10_000, { untried: 12 });
  await needEveryControl(studio);
  expect(studio.gaps).toEqual([expect.stringContaining('left out 12 inputs')]);
});

test.each([
  ['pass', 'rates', 'inconclusive'],
  ['warn', 'rates', 'inconclusive'],
  ['fail', 'rates', 'fail'],
  ['pass', 'outage', 'pass'],
])('a %s with a gap in %s is %s', (verdict, scenario, expected) => {
  const audit = auditOf('refresh-rate', { verdict, summary: '' }, { needs: ['rates'] });
  expect(judgeWith(audit, traceOf({}, { gaps: [{ scenario, reason: 'Cut.' }] })).verdict).toBe(expected);
});
