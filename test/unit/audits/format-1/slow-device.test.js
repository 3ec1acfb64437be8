import { expect, test } from 'vitest';
import { slowDevice } from '../../../../src/audits/slow-device.ts';
import { format1JudgementOf } from '../../../support/judged.js';

function judge(ratios) {
  const pacesOf = (ratio) => (ratio ? [{ look: 'ship', ratio, error: 0.02, durationMs: 1000 }] : []);
  const runs = [30, 40].map((rateHz) => ({ rateHz, paces: pacesOf(ratios[rateHz]) }));
  return format1JudgementOf(slowDevice, { slowFrames: { runs } });
}

test('a pass needs both rates', () => {
  expect(judge({ 30: 1, 40: 1 }).verdict).toBe('pass');
  expect(judge({ 40: 1 })).toMatchObject({ verdict: 'inconclusive', summary: expect.stringContaining('at 30 fps') });
});

test('a warning needs one, and leaves a doubt about the other', () => {
  expect(judge({ 40: 0.67 })).toMatchObject({ verdict: 'warn', whyIncomplete: expect.stringContaining('at 30 fps') });
});
