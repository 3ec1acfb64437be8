import { describe, expect, test } from 'vitest';
import { speedExhibits } from '../../../src/audits/refresh-rate/exhibits.ts';
import { describeRatios, formatRatio } from '../../../src/audits/refresh-rate/figures.ts';

/** `byRate` has each reading's ratio. */
function signalOf(byRate, changes) {
  const rates = Object.entries(byRate).map(([rateHz, own]) => [Number(rateHz), own]);
  const readings = rates.flatMap(([rateHz, own]) => own.map((other) => ({ rateHz, reference: 1, other })));
  const ratios = new Map(rates.map(([rateHz, own]) => [rateHz, Math.sqrt(own[0] * own.at(-1))]));
  return { look: 'ship', quantity: 'x', measure: 'speed', role: 'actor', scatter: 0, readings, ratios, ...changes };
}

test.each([
  [2.4, 0.01, '2.40×'],
  [1.08, 0.05, '1.08× ±0.06'],
  [2.28, 0.2, '2.3× ±0.5'],
  [3, 0.7, '1.5–6.0×'],
])('a ratio of %f with a margin of %f is %s', (ratio, margin, text) => {
  expect(formatRatio(ratio, margin)).toBe(text);
});

test.each([
  ['that agree are exact', { 120: [2, 2], 144: [2.4] }, '2.00× at 120 Hz, 2.40× at 144 Hz'],
  ['that are one a rate are not', { 120: [2], 144: [2.4] }, '2.0× ±0.2 at 120 Hz, 2.4× ±0.3 at 144 Hz'],
  ['outvote a stray one', { 144: [2.4, 3, 2.4] }, '2.40× at 144 Hz'],
  ['that are far apart are left out beside better ones', { 120: [2, 2, 2], 240: [1, 16] }, '2.00× at 120 Hz'],
  [
    'that disagree are in doubt, and so is a lone one',
    { 165: [2.75, 1.9], 240: [4.5] },
    '2.3× ±0.7 at 165 Hz, 4.5× ±2.0 at 240 Hz',
  ],
])('readings %s', (_name, byRate, text) => {
  expect(describeRatios(signalOf(byRate))).toBe(text);
});

describe('exhibits of speed', () => {
  const comparison = { ratesHz: [60, 144], identities: [{ look: 'ship', name: 'human.angle' }] };
  const readings = [
    {
      rateHz: 144,
      reference: 1,
      other: 2.4,
      curves: [
        [0, 40, 80],
        [0, 96],
      ],
    },
  ];
  const exhibitsOf = (quantity, film) => {
    const signal = signalOf({ 144: [2.4] }, { quantity, readings, worstHz: 144, ratio: 2.4 });
    return speedExhibits([{ leader: signal, clearest: signal }], comparison, film);
  };

  test('a chart is titled by what it plots, in its unit', () => {
    expect(exhibitsOf('y').at(-1)).toMatchObject({
      title: 'How far human goes in the same time',
      yLabel: 'Distance up or down',
      series: [{ y: [0, 40] }, { y: [0, 96] }],
    });
    const { title, series } = exhibitsOf('turn').at(-1);
    expect([title, Math.round(series[0].y[1])]).toEqual(['How far human.angle turns in the same time', 57]);
  });

  test('there is no replay whose lanes never part', () => {
    const typesWith = (...lanes) =>
      exhibitsOf('y', { timesMs: [0, 1], lanes: lanes.map((pictures) => ({ pictures })) }).map(({ type }) => type);
    expect(typesWith(['a', 'b'], ['a', 'c'])).toContain('replay');
    expect(typesWith(['a', 'b'], ['a', 'b'])).not.toContain('replay');
  });
});
