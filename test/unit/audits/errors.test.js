import { expect, test } from 'vitest';
import { errors } from '../../../src/audits/errors.ts';
import { judge as judgeRun } from '../../../src/run/judge/judge.ts';
import { judgementOf, PLAYING, siteOf, traceOf } from '../../support/judged.js';

const BLOCKED = { url: 'http://scores.test/top', type: 'Fetch', outcome: 'blocked' };

function judge(message, state = 'playing') {
  const thrown = { message, count: 1, stoppedPlay: false };
  const pageErrors = { errors: [thrown], requests: [BLOCKED], origin: 'http://game.test', playedMs: 6000 };
  return judgementOf(errors, { gameplay: { state }, pageErrors });
}

test.each([
  ['ReferenceError: toggleFullscreen is not defined', 'warn'],
  ['TypeError: canvas.mozRequestFullScreen is not a function', 'warn'],
  ["TypeError: Cannot read properties of null (reading 'requestFullscreen')", 'warn'],
  ['ReferenceError: showNetworkError is not defined', 'warn'],
  ['TypeError: fullscreen error', 'pass'],
  ["TypeError: Failed to execute 'exitFullscreen' on 'Document': Document not active", 'pass'],
  ['SecurityError: Pointer lock cannot be acquired immediately after the user has exited the lock.', 'pass'],
  ['NotAllowedError: play() failed', 'pass'],
  ['TypeError: Failed to fetch', 'pass'],
])('%s', (message, verdict) => {
  expect(judge(message).verdict).toBe(verdict);
});

test('an error in a game that was not played warns, and leaves a doubt', () => {
  expect(judge('Error: no level', 'not-reached')).toMatchObject({
    verdict: 'warn',
    whyIncomplete: expect.stringContaining('--start'),
  });
});

function resultOf(messages, baseline) {
  const thrown = messages.map((message) => ({ message, count: 1, stoppedPlay: false, source: siteOf('game.js') }));
  const pageErrors = { errors: thrown, requests: [], origin: 'http://game.test', playedMs: 6000 };
  return judgeRun(
    traceOf({ only: ['errors'] }, { recordings: { gameplay: { ...PLAYING, start: [] }, pageErrors } }),
    baseline,
  );
}

const reading = (name) => `TypeError: Cannot read properties of undefined (reading '${name}')`;
const TEN = [...'abcdefghij'].map(reading);

test.each([
  [[reading('x')], [reading('y')], [false]],
  [['TypeError: ship.fire is not a function'], ['TypeError: rock.fire is not a function'], [false]],
  [
    [reading('x'), reading('y')],
    [reading('y'), reading('z')],
    [true, false],
  ],
  [['TypeError: n.fire is not a function'], ['TypeError: Ke.fire is not a function'], [true]],
  [['Error: no tile at 3, 14.5'], ['Error: no tile at 12, 7'], [true]],
  [TEN, [...TEN, reading('k')], [...TEN.map(() => true), false]],
])('a baseline of %j, for %j, accepts %j', (before, now, accepted) => {
  const { audits } = resultOf(now, [resultOf(before)]);
  expect(audits[0].findings.map((finding) => 'accepted' in finding)).toEqual(accepted);
});

test.each([
  ['playing', false, 'pass'],
  ['playing', true, 'inconclusive'],
  ['not-reached', false, 'inconclusive'],
])("a stand-in's error is no finding: %s, fatal %s, gives %s", (state, stoppedPlay, verdict) => {
  const thrown = { message: 'TypeError: no price', count: 1, stoppedPlay, standIn: 'payments.getCatalog' };
  const pageErrors = { errors: [thrown], requests: [], origin: 'http://game.test', playedMs: 6000 };
  const judgement = judgementOf(errors, { gameplay: { state }, pageErrors });
  expect([judgement.verdict, judgement.faults ?? []]).toEqual([verdict, []]);
  expect(judgement.summary).toContain('payments.getCatalog led to TypeError: no price');
});
