import { expect, test } from 'vitest';
import { memory } from '../../../src/audits/memory.ts';
import { judgementOf } from '../../support/judged.js';

const rising = (step) => Array.from({ length: 30 }, (_, index) => (index + 1) * step);
const resource = (kind) => ({ kind, label: kind, initial: 0, counts: rising(1), bytes: rising(0), recent: rising(0) });

function judge(kind, { growth = 0, state = 'playing' } = {}) {
  const heap = { script: rising(growth), buffers: rising(0), dom: rising(0), workers: rising(0) };
  const upkeep = { heap, live: {}, accounts: [resource(kind)] };
  return judgementOf(memory, { gameplay: { state }, longPlay: { roundMs: 4000, upkeep, cutShort: false } });
}

test('a warning hides neither unexplained growth nor a game that was not played', () => {
  expect(judge('listener').verdict).toBe('warn');
  for (const recording of [{ growth: 1e6 }, { state: 'not-reached' }]) {
    expect(judge('listener', recording)).toMatchObject({ verdict: 'inconclusive', faults: [{ level: 'warn' }] });
  }
});

test('a failure stands, and keeps its doubt', () => {
  expect(judge('webgl-context', { growth: 1e6 })).toMatchObject({
    verdict: 'fail',
    whyIncomplete: expect.stringContaining('--timeout'),
  });
});

test('a level heap passes only after enough play', () => {
  const level = [5e6, 5e6, 5e6, 5e6];
  const upkeep = { heap: { script: level, buffers: level, dom: level, workers: level }, live: {}, accounts: [] };
  const verdictAfter = (playedMs) =>
    judgementOf(memory, { gameplay: { state: 'playing' }, longPlay: { roundMs: 4000, upkeep, playedMs } }).verdict;
  expect([4000, 12_000].map(verdictAfter)).toEqual(['inconclusive', 'pass']);
});
