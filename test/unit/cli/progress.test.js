import { beforeEach, expect, test, vi } from 'vitest';
import { showBatchProgress } from '../../../src/cli/batch-progress.ts';
import { showProgress } from '../../../src/cli/progress.ts';

let lines;

beforeEach(() => {
  lines = [];
  vi.useFakeTimers();
  vi.stubEnv('TERM', 'dumb');
  vi.spyOn(process.stderr, 'write').mockImplementation((text) => lines.push(text.trimEnd()));
  return () => {
    vi.useRealTimers();
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  };
});

test('a log gets a line every 10 s until the game is done', () => {
  const progress = showProgress('snake');
  vi.advanceTimersByTime(10_000);
  progress.update({ scenario: 'gameplay', done: 3, total: 14 });
  vi.advanceTimersByTime(10_000);
  progress.stop();
  vi.advanceTimersByTime(60_000);
  expect(lines).toEqual(['Auditing snake', 'snake: 10 s, working', 'snake: 20 s, 3 of 14 parts done']);
});

test("a batch's log gets a line for each game, and one when none has ended for 30 s", () => {
  const progress = showBatchProgress(2);
  vi.advanceTimersByTime(20_000);
  progress.add({ name: 'snake', verdict: 'pass' }, false);
  vi.advanceTimersByTime(29_000);
  expect(lines).toEqual(['[1/2] snake: pass, about 20 s left']);
  vi.advanceTimersByTime(1000);
  progress.stop();
  vi.advanceTimersByTime(60_000);
  expect(lines.slice(1)).toEqual(['Still auditing: 1 of 2 games done']);
});
