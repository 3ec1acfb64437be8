import { expect, test } from 'vitest';
import { input } from '../../../src/audits/input.ts';
import { DEFAULT_SETTINGS } from '../../../src/model/settings.ts';
import { PLAYING } from '../../support/judged.js';

/** `144:1101` is a rate and which taps were answered. `quick` taps are at 60 Hz. */
function tapsOf(text) {
  const [rate, answers] = text.split(':');
  const tap = rate === 'quick' ? { rateHz: 60, heldMs: 33 } : { rateHz: Number(rate), heldMs: 80 };
  return [...answers].map((answer) => ({ ...tap, turned: answer === '1', born: 0 }));
}

function judge(...controls) {
  const taps = {
    playedMs: 0,
    controls: controls.map((text, at) => ({ name: `key ${at}`, look: 'hero', taps: text.split(' ').flatMap(tapsOf) })),
  };
  return input.judge({ gameplay: PLAYING, taps }, { oddTaps: 0.2 }, { ...DEFAULT_SETTINGS, rates: [60, 144] });
}

const ALL = '1'.repeat(20);
const HALF = '10'.repeat(10);

test.each([
  ['every tap answered', '60:1111 144:111', 'pass', undefined],
  ['half lost', `60:${ALL} 144:${HALF}`, 'fail', 'lost-tap'],
  ['half lost, with a miss at the reference rate', `60:${ALL}${ALL}0 144:${HALF}`, 'fail', 'lost-tap'],
  ['as many missed at both rates', '60:11101110 144:10111011', 'pass', undefined],
  ['too few to tell', '60:1111 144:100', 'inconclusive', undefined],
  ['no tap at the other rate', '60:1111', 'inconclusive', undefined],
  ['no regular answer', '60:0100', 'inconclusive', undefined],
  ['quick taps lost', `60:${ALL} 144:111 quick:${HALF}`, 'warn', 'short-tap-lost'],
])('%s', (_, taps, verdict, kind) => {
  const { verdict: given, faults = [] } = judge(taps);
  expect([given, faults[0]?.kind]).toEqual([verdict, kind]);
});

test('each control is judged, and one with no regular answer is listed as not compared', () => {
  const { faults, coverage } = judge('60:1111 144:111', `60:${ALL} 144:${HALF}`, '60:0000');
  expect(faults).toMatchObject([{ message: expect.stringContaining('key 1') }]);
  expect(coverage).toMatchObject({ controls: ['key 0', 'key 1'], unusedControls: ['key 2'] });
});

test('a pass says that each tap acted once only if each did', () => {
  expect(judge('60:1111 144:111').summary).toBe('Each tap (key 0) acts once at 144 Hz, as at 60 Hz.');
  expect(judge('60:11101110 144:10111011').summary).toContain('6 of 8 acted once at 144 Hz, and 6 of 8 at 60 Hz');
});

test('shots are counted though one was missed at the reference rate', () => {
  const shots = (rateHz, counts) => [...counts].map((born) => ({ rateHz, heldMs: 80, turned: true, born: +born }));
  const controls = [{ name: 'key Space', look: 'shot', taps: [...shots(60, `${ALL}0`), ...shots(144, '22222222')] }];
  const recordings = { gameplay: PLAYING, taps: { playedMs: 0, controls } };
  const { faults } = input.judge(recordings, { oddTaps: 0.2 }, { ...DEFAULT_SETTINGS, rates: [60, 144] });
  expect(faults).toMatchObject([{ kind: 'repeated-tap', measured: '16 actions from 8 taps' }]);
});
