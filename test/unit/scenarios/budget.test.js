import { expect, test } from 'vitest';
import { judgeWith } from '../../../src/audits/audit.ts';
import { Budget } from '../../../src/scenarios/budget.ts';
import { needEveryControl } from '../../../src/scenarios/gameplay.ts';
import { auditOf, traceOf } from '../../support/judged.js';

function studioWith(remainingMs, gameplay) {
  const gaps = [];
  return { gaps, remainingMs: () => remainingMs, gap: (reason) => gaps.push(reason), need: async () => gameplay };
}

test('a part of the work that a slow machine has no time for is on record', () => {
  const studio = studioWith(10_000);
  const budget = new Budget(studio, 0.5);
  expect([budget.allows('the jumps', 4000), studio.gaps]).toEqual([true, []]);
  expect(budget.allows('the dashes', 6000)).toBe(false);
  expect(studio.gaps).toEqual([expect.stringContaining('left out the dashes')]);
});

test('so are inputs that were never tried', async () => {
  const studio = studioWith(10_000, { untried: 12 });
  await needEveryControl(studio);
  expect(studio.gaps).toEqual([expect.stringContaining('left out 12 inputs')]);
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
