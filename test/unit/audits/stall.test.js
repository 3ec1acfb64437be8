import { describe, expect, test } from 'vitest';
import { stall } from '../../../src/audits/stall.ts';
import { judgementOf, PLAYING, siteOf } from '../../support/judged.js';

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

test('a pass needs something followed through the longest absence', () => {
  expect(judge([trial(700), trial(30_000)]).summary).toBe(
    'The game came back unharmed from up to 30 s in a hidden tab.',
  );
  for (const trials of [[trial(700)], [trial(700), trial(30_000, { crossings: [] })]]) {
    expect(judge(trials)).toMatchObject({
      verdict: 'inconclusive',
      summary: expect.stringContaining('Nothing could be followed through 30 s'),
    });
  }
});

test('racing after a long absence needs calls counted in one', () => {
  const racing = { crossings: [{ ...CALM, pace: 5 }] };
  expect(judge([trial(700, { surges: [] }), trial(30_000, racing)]).verdict).toBe('inconclusive');
  expect(judge([trial(30_000, racing), trial(30_000, racing, { surges: [] })]).verdict).toBe('pass');
});

describe('a leap in a hidden tab', () => {
  const counted = trial(700, leapt(700), stepped(700));

  test('is not explained by a counted hitch', () => {
    const trials = [trial(700, leapt(700)), trial(30_000), trial(700, { kind: 'hitch', surges: [] })];
    expect(judge(trials).verdict).toBe('inconclusive');
  });

  test('of up to a second is explained by the steps counted in a short absence', () => {
    expect(judge([trial(900, leapt(900)), trial(30_000, leapt(1000)), counted]).verdict).toBe('pass');
  });

  test.each(['still', 'gone'])('that leaves things %s shows no limit', (fate) => {
    const ended = { crossings: [{ ...leapt(1000).crossings[0], fate }] };
    expect(judge([trial(30_000, ended), counted]).verdict).toBe('inconclusive');
  });

  test('of more needs a long absence to be counted', () => {
    const trials = [trial(30_000, leapt(1800)), counted];
    expect(judge(trials).verdict).toBe('inconclusive');
    expect(judge([...trials, trial(30_000, leapt(1800), stepped(1800))]).verdict).toBe('pass');
  });
});

describe('where the statements were watched', () => {
  const gameplay = { ...PLAYING, controls: [{ kind: 'hold', keys: ['KeyD'], opposite: [], look: 'ship' }] };
  const verdictOf = (trials, isUnclamped) =>
    judgementOf(stall, { gameplay, absences: { trials, blame: { statements: [], isProven: false, isUnclamped } } })
      .verdict;

  test.each([
    ['still', 'fail'],
    ['moving', 'pass'],
  ])('an unclamped time with a player who is then %s ends in %s', (fate, verdict) => {
    expect(verdictOf([trial(30_000, { crossings: [{ ...CALM, fate }] })], true)).toBe(verdict);
  });

  test.each([
    ['a spark that is taken for another', 950, 'pass'],
    ['an enemy that leaps by the time away', 700, 'fail'],
  ])('where the player and the scenery go on from where they were, %s (%i ms) ends in %s', (_, leapMs, verdict) => {
    const world = [CALM, ...['sky', 'hills'].map((look) => ({ ...CALM, look, steered: false }))];
    const other = { ...CALM, look: 'box', steered: false, leapPx: 500, leapMs, ahead: true };
    const trials = [trial(700, { crossings: [...world, other] }), trial(30_000, { crossings: world })];
    expect(verdictOf(trials, true)).toBe(verdict);
  });

  test.each([
    [18, 'pass'],
    [200, 'fail'],
  ])('a clamp with something that leaps at %i px a second ends in %s', (pxPerSecond, verdict) => {
    const trials = [900, 30_000].map((leapMs) => {
      const leap = { ...CALM, steered: false, ahead: true, leapMs, leapPx: (pxPerSecond * leapMs) / 1000 };
      return trial(leapMs, { crossings: [leap], surges: [] });
    });
    expect(verdictOf(trials, false)).toBe(verdict);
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

  test('is in doubt until absences of two long lengths were played', () => {
    expect(judge([piled(700), piled(30_000), piled(30_000)]).verdict).toBe('inconclusive');
    expect(judge([piled(30_000), trial(30_000), trial(10_000)]).verdict).toBe('pass');
  });

  test('with no timer is not told beside the backlog that makes it', () => {
    const { faults } = judge(LENGTHS_MS.map((ms) => piled(ms, leapt(ms), stepped(ms))));
    expect(faults.map(({ kind }) => kind)).toEqual(['backlog']);
  });
});

test('statements that take the whole time in a hidden tab fail a game that is steered, and no idle game', () => {
  const atWall = { crossings: [{ ...CALM, fate: 'still' }] };
  const absences = {
    trials: [trial(700, atWall), trial(30_000, atWall)],
    blame: { statements: [], isProven: false, isUnclamped: true },
  };
  const verdictWith = (control) =>
    judgementOf(stall, {
      absences,
      gameplay: { state: 'playing', engines: [], controls: [{ ...control, look: 'ship', otherLooks: [] }] },
    });
  expect(verdictWith({ kind: 'hold', keys: ['ArrowRight'], opposite: [] })).toMatchObject({
    verdict: 'fail',
    faults: [{ kind: 'jump' }],
  });
  expect(verdictWith({ kind: 'tap', step: { kind: 'click', at: '#cookie' } }).verdict).toBe('pass');
});

test.each([
  ['a piece that hops at each key', { kind: 'hold', keys: ['KeyD'], opposite: [], look: 'pawn' }, 'pass'],
  ['a paddle whose ball was never served', { kind: 'pointer', look: 'paddle' }, 'inconclusive'],
])('where nothing moves by itself, %s ends in its verdict', (_, control, verdict) => {
  const still = { places: [], peaks: [], readouts: [], prompts: [], answers: true };
  const absences = {
    trials: [trial(30_000, { crossings: [] })],
    aftermaths: [3000, 30_000].map((durationMs) => ({ ...still, durationMs })),
  };
  expect(judgementOf(stall, { gameplay: { ...PLAYING, controls: [control] }, absences }).verdict).toBe(verdict);
});
