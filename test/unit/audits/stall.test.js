import { describe, expect, test } from 'vitest';
import { stall } from '../../../src/audits/stall.ts';
import { judgementOf, siteOf } from '../../support/judged.js';

const CALM = {
  look: 'ship',
  steered: true,
  fate: 'moving',
  leapPx: 0,
  leapMs: 0,
  ahead: false,
  awayLeapsMs: [],
  pace: 1,
};
const USUAL = { kind: 'chrome', afterMs: 150, rateHz: 60, crossings: [CALM], growth: [], unthrottled: false };

const trial = (durationMs, ...changes) => Object.assign({ ...USUAL, durationMs }, ...changes);
const leapt = (leapMs) => ({ crossings: [{ ...CALM, leapPx: leapMs / 10, leapMs, ahead: true }] });
const stepped = (backMs) => ({
  surges: [{ at: { line: 1 }, isLoop: true, usualPerSecond: 60, awayMs: 0, backMs, laterMs: 0 }],
});
const judge = (trials, more) => judgementOf(stall, { absences: { trials, ...more } });

test('a pass speaks only of absences through which something was followed', () => {
  expect(judge([trial(700), trial(30_000)]).summary).toBe(
    'The game came back unharmed from up to 30 s in a hidden tab.',
  );
  expect(judge([trial(700), trial(30_000, { crossings: [] })])).toMatchObject({
    summary: 'The game came back unharmed from up to 0.7 s in a hidden tab. Nothing could be followed through 30 s.',
    metrics: { longestMs: 700 },
  });
});

describe('a leap in a hidden tab', () => {
  const counted = trial(700, leapt(700), stepped(700));

  test('is not explained by a counted hitch', () => {
    expect(judge([trial(700, leapt(700)), trial(700, { kind: 'hitch', surges: [] })]).verdict).toBe('inconclusive');
  });

  test('of up to a second is explained by the steps counted in a short absence', () => {
    expect(judge([trial(900, leapt(900)), trial(30_000, leapt(1000)), counted]).verdict).toBe('pass');
  });

  test('of more needs a long absence to be counted', () => {
    const trials = [trial(30_000, leapt(1800)), counted];
    expect(judge(trials).verdict).toBe('inconclusive');
    expect(judge([...trials, trial(30_000, leapt(1800), stepped(1800))]).verdict).toBe('pass');
  });
});

describe('a pile-up', () => {
  const piled = (durationMs, ...changes) =>
    trial(durationMs, { growth: [{ look: 'rock', added: Math.floor(durationMs / 1000) }] }, ...changes);
  const LENGTHS_MS = [700, 2500, 10_000, 30_000];
  const trials = LENGTHS_MS.map((durationMs) => piled(durationMs));

  test.each([
    [siteOf('game.js'), 'A timer keeps'],
    [undefined, 'Something keeps'],
  ])('fails whether or not its timer was found (%#)', (timer, words) => {
    expect(judge(trials, { timer })).toMatchObject({
      verdict: 'fail',
      faults: [{ kind: 'pile-up', message: expect.stringContaining(words) }],
    });
  });

  test('with no timer is not told beside the backlog that makes it', () => {
    const { faults } = judge(LENGTHS_MS.map((ms) => piled(ms, leapt(ms), stepped(ms))));
    expect(faults.map(({ kind }) => kind)).toEqual(['backlog']);
  });
});
