import { expect, test } from 'vitest';
import { input } from '../../../../src/audits/input.ts';
import { format1JudgementOf } from '../../../support/judged.js';

/** `144:1101` is a rate and which taps were answered. `alone` had a load of its own, and `lived` outlasted it too. */
function runOf(text) {
  const [, rateHz, kind, taps] = /(\d+)-?(\w*):(\d+)/.exec(text);
  const answers = [...taps].map((tap) => ({ turned: tap === '1', born: 0 }));
  return { rateHz: Number(rateHz), alone: kind !== '', survived: kind === 'lived', answers };
}

const judge = (runs) =>
  format1JudgementOf(input, { taps: { tap: 'key Space', runs: `60:111 ${runs}`.split(' ').map(runOf) } });

const HALF_LOST = '144-lived:1010101010 144-lived:0101010101';
const FLAWLESS = '60-lived:1111111111 60-lived:1111111111';

test.each([
  ['every tap answered', '120:1111 144:1111', 'pass'],
  ['half lost twice', `144:1110 ${HALF_LOST} ${FLAWLESS}`, 'fail'],
  [
    'the same, with a miss at the baseline',
    `144:1110 ${HALF_LOST} 60-lived:1110111111 60-lived:1111111111`,
    'inconclusive',
  ],
  [
    'half lost, then a game that ends at once',
    `144:1010 144-lived:1010101010 144-alone:1100000000 ${FLAWLESS}`,
    'inconclusive',
  ],
  ['losses that longer rests cure', `144:1010 144-lived:1010101010 144-lived:1111111111 ${FLAWLESS}`, 'pass'],
  ['no answer at the highest rate', '120:1111 144:1110 165:0000 144-lived:1111111111', 'inconclusive'],
  ['no answer at any rate, and a lower one cleared', '120:0000 165:0000 120-lived:1111111111', 'inconclusive'],
  ['a game that ends after the highest rate', '120:0000 144:0000 165:1111 120-lived:1111111111', 'pass'],
  ['a miss at the highest rate, like one that was cleared', '120:1011 165:1101 120-lived:1111111111', 'pass'],
  ['more misses there than were cleared', '120:1011 165:1100 120-lived:1111111111', 'inconclusive'],
])('%s', (_, runs, verdict) => {
  expect(judge(runs).verdict).toBe(verdict);
});

test('a rate that got no load of its own can be given one', () => {
  expect(judge('144:1110 165:0000 144-lived:1111111111').summary).toContain('--rates 60,165');
});
