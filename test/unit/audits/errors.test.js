import { expect, test } from 'vitest';
import { errors } from '../../../src/audits/errors.ts';
import { judgementOf } from '../../support/judged.js';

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
    doubt: expect.stringContaining('--start'),
  });
});
