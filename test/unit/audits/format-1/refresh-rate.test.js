import { expect, test } from 'vitest';
import { refreshRate } from '../../../../src/audits/refresh-rate.ts';
import { format1JudgementOf, motionOf, PLAYING, trackOf, walkers } from '../../../support/judged.js';

const ODD_STAMP = { stamp: 'zero', stampMs: 0, readingMs: 5 };

const runOf = (rateHz, motion) => ({ rateHz, motions: [motion], pictures: ['picture'] });

/** `speeds` holds each look's speed by rate. At the baseline, all have 1. */
function roundOf(speeds, baselineHz = 60) {
  const usual = Object.fromEntries(Object.keys(Object.values(speeds)[0]).map((look) => [look, 1]));
  const others = Object.entries(speeds).map(([hz, own]) => runOf(Number(hz), walkers(own, { rateHz: Number(hz) })));
  return { baseline: runOf(baselineHz, walkers(usual, { rateHz: baselineHz })), others };
}

function judge(rounds, stampFaults = []) {
  const gameplay = { ...PLAYING, controls: [{ kind: 'hold', look: 'player', otherLooks: [] }] };
  const phases = [{ kind: 'lead', input: 'hold ArrowRight' }];
  const rates = { phases, picturesMs: [0], rounds, booted: [], identities: [], pictureWarps: [], stampFaults };
  return format1JudgementOf(refreshRate, { gameplay, rates });
}

const twice = (speeds) => [roundOf(speeds), roundOf(speeds)];
const levels = ({ faults }) => faults.map(({ entity, level }) => `${level} ${entity}`);

test('an enemy that fails is not told by a player who only warns', () => {
  const judgement = judge(twice({ 144: { player: 1.08, enemy: 1.13 } }));
  expect(judgement).toMatchObject({ verdict: 'fail', whyIncomplete: undefined });
  expect(levels(judgement)).toEqual(['warn player', 'fail enemy']);
});

test('otherwise things that drift alike are one finding', () => {
  expect(levels(judge(twice({ 144: { player: 1.13, enemy: 1.08 } })))).toEqual(['fail player']);
  expect(levels(judge(twice({ 144: { player: 1.08, cloud: 1.13 } })))).toEqual(['warn player']);
});

test('a thing that drifts has no second row for the moments in which it kept time', () => {
  const runAt = (rateHz, speed) =>
    runOf(
      rateHz,
      motionOf([speed, 1].map((each, row) => trackOf('rock', (ms) => [(each * ms) / 10, row * 100], { rateHz }))),
    );
  const round = { baseline: runAt(60, 1), others: [runAt(144, 2.4)] };
  expect(judge([round, round]).exhibits[0].rows).toEqual([['rock', '1.00×', '2.40×']]);
});

test('a warning does not hide speeds that differ, but not repeatably', () => {
  const [off, sound] = [1.3, 1].map((player) => roundOf({ 144: { player } }));
  expect(judge([sound], [ODD_STAMP]).verdict).toBe('warn');
  expect(judge([off, sound], [ODD_STAMP])).toMatchObject({
    verdict: 'inconclusive',
    summary: expect.stringContaining('not repeatably'),
    faults: [{ kind: 'zero-stamp' }],
  });
});

test('a failure leaves a doubt about a rate at which nothing was timed', () => {
  expect(judge(twice({ 144: { player: 2.4 }, 165: {} }))).toMatchObject({
    verdict: 'fail',
    whyIncomplete: expect.stringContaining('every rate'),
  });
});

test('an easing camera accounts for other speeds on the screen that do not repeat', () => {
  function runAt(rateHz, birdSpeed) {
    const lagPx = (ms) => (120 / rateHz) * (0.97 / 0.03) * (1 - 0.97 ** ((ms * rateHz) / 1000));
    const ground = trackOf('ground', (ms) => [lagPx(ms) - 0.12 * ms, 400], { rateHz, followers: 20 });
    const player = trackOf('player', (ms) => [lagPx(ms), 0], { rateHz });
    const bird = trackOf('bird', (ms) => [0, 200 + (birdSpeed * ms) / 10], { rateHz });
    return runOf(rateHz, motionOf([ground, player, bird]));
  }
  const rounds = [1.3, 1].map((birdSpeed) => ({ baseline: runAt(60, 1), others: [runAt(144, birdSpeed)] }));
  expect(judge(rounds)).toMatchObject({ verdict: 'warn', whyIncomplete: undefined });
});

test("the replay's first lane is the baseline, also when it is the faster rate", () => {
  const { exhibits } = judge([roundOf({ 60: { player: 1 }, 165: { player: 1 } }, 144)]);
  const { lanes } = exhibits.find(({ type }) => type === 'replay');
  expect(lanes.map(({ label }) => label)).toEqual(['144 Hz', '60 Hz', '165 Hz']);
});

test('an odd speed at one rate of three fails only if the others show it too', () => {
  const odd = { player: 1.37 };
  const track = (rateHz, speed) => trackOf('player', (ms) => [(speed * ms) / 9.7, 0.5], { rateHz });
  const runs = (speeds) =>
    Object.entries(speeds).map(([hz, own]) => runOf(+hz, motionOf(own ? [track(+hz, own.player)] : [])));
  const levelsWith = (speeds) => {
    const round = { baseline: runs({ 60: { player: 1 } })[0], others: runs(speeds) };
    return judge([round, round]).faults.map(({ kind, level }) => `${level} ${kind}`);
  };
  expect(levelsWith({ 120: null, 144: odd, 165: null })).toEqual(['warn step-dependent']);
  expect(levelsWith({ 120: odd, 144: odd, 165: odd })).toEqual(['fail step-dependent']);
});
