import { expect, test } from 'vitest';
import { slowDevice } from '../../../src/audits/slow-device.ts';
import { judgementOf, trackOf } from '../../support/judged.js';
import { byFrame, byTime, timedPlayOf } from '../../support/timed-play.js';

function judge(step, frameRuns = []) {
  const slowPlay = { ...timedPlayOf([{ look: 'ship', step }], { ratesHz: [60, 30, 40] }), frameRuns };
  return judgementOf(slowDevice, { slowPlay });
}

function shaking(rateHz, px) {
  const tracks = [trackOf('ship', (ms) => [Math.round((ms * rateHz) / 1000) % 2 === 0 ? px : 0, 0], { rateHz })];
  return { rateHz, motions: [{ tracks }, { tracks }] };
}

test('one step a frame is slow motion', () => {
  expect(judge(byTime)).toMatchObject({ verdict: 'pass', metrics: { speed: { 30: 1, 40: 1 } } });
  expect(judge(byFrame)).toMatchObject({
    verdict: 'warn',
    faults: [{ kind: 'slow-motion' }],
    metrics: { speed: { 30: 0.5, 40: 0.67 } },
  });
});

test('shaking warns, unless the game shakes at the reference rate too', () => {
  expect(judge(byTime, [shaking(60, 0), shaking(30, 6)]).faults).toMatchObject([{ kind: 'shaking', magnitude: 6 }]);
  expect(judge(byTime, [shaking(60, 6), shaking(30, 6)]).verdict).toBe('pass');
});

test('a game in which nothing moves is no pass', () => {
  expect(judge(() => 0).verdict).toBe('inconclusive');
});
