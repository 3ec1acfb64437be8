import { expect, test } from 'vitest';
import { judgeWith } from '../../../src/audits/audit.ts';
import { Budget } from '../../../src/gather/budget.ts';
import { needEveryControl } from '../../../src/gather/gameplay.ts';
import { auditOf, traceOf } from '../../support/judged.js';

function contextWith(remainingMs, gameplay) {
  const gaps = [];
  return { gaps, remainingMs: () => remainingMs, gap: (reason) => gaps.push(reason), need: async () => gameplay };
}

test('a part of the work that a slow machine has no time for is on record', () => {
  const context = contextWith(10_000);
  const budget = new Budget(context, 0.5);
  expect([budget.allows('the jumps', 4000), context.gaps]).toEqual([true, []]);
  expect(budget.allows('the dashes', 6000)).toBe(false);
  expect(context.gaps).toEqual([expect.stringContaining('left out the dashes')]);
});

test('so are inputs that were never tried', async () => {
  const context = contextWith(10_000, { untried: 12 });
  await needEveryControl(context);
  expect(context.gaps).toEqual([expect.stringContaining('left out 12 inputs')]);
});

test.each([
  ['pass', 'timedPlay', 'inconclusive'],
  ['warn', 'timedPlay', 'inconclusive'],
  ['fail', 'timedPlay', 'fail'],
  ['pass', 'outage', 'pass'],
])('a %s with a gap in %s is %s', (verdict, scenario, expected) => {
  const audit = auditOf('refresh-rate', { verdict, summary: '' }, { needs: ['timedPlay'] });
  expect(judgeWith(audit, traceOf({}, { gaps: [{ scenario, reason: 'Cut.' }] })).verdict).toBe(expected);
});
