import { expect, test } from 'vitest';
import { smoothness } from '../../../../src/audits/smoothness.ts';
import { format1JudgementOf, walkers } from '../../../support/judged.js';

test.each([
  ['steady motion on a canvas', { rateHz: 144 }, 'pass'],
  ['hops on a grid', { rateHz: 5 }, 'skipped'],
  ['motion in a framebuffer', { rateHz: 60, witness: 'pixels' }, 'inconclusive'],
])('%s', (_, drawn, verdict) => {
  const motions = [walkers({ ship: 1 }, drawn)];
  const rounds = [{ baseline: { rateHz: 60, motions }, others: [{ rateHz: 144, motions }] }];
  expect(format1JudgementOf(smoothness, { rates: { rounds } }).verdict).toBe(verdict);
});
