import { afterEach, expect, test, vi } from 'vitest';
import { FrameStepSearch } from '../../../src/gather/blame/frame-steps.ts';
import { WatchedPlay } from '../../../src/gather/blame/watched-play.ts';

const SCRIPT = { url: 'http://game.test/game.js', type: 'Script', bytes: 50_000 };
const wasm = (bytes) => ({ url: 'http://game.test/game.wasm.gz', type: 'Fetch', bytes });

afterEach(() => vi.restoreAllMocks());

/** What the search gives and what it says is missing, where the watched play shows no suspect. */
async function search(requests, isCut) {
  vi.spyOn(WatchedPlay.prototype, 'watch').mockImplementation(async function () {
    this.isCut = isCut;
    return { steps: [], constants: [], observed: [] };
  });
  const gaps = [];
  const context = { target: {}, settings: { rates: [60, 144] }, remainingMs: () => 0, gap: (gap) => gaps.push(gap) };
  const searching = new FrameStepSearch(context, { controls: [] });
  searching.prepare(requests, false);
  return { steps: await searching.finish(true), gaps };
}

test('a watch that time cut short leaves a gap, so that the audit is no pass', async () => {
  expect(await search([SCRIPT], false)).toEqual({ steps: [], gaps: [] });
  expect((await search([SCRIPT], true)).gaps).toEqual([expect.stringContaining('statements that may go by frames')]);
});

test('a game is watched unless it has more WebAssembly than script', async () => {
  expect((await search([SCRIPT, wasm(20_000)], false)).steps).toEqual([]);
  expect(await search([SCRIPT, wasm(9e6)], true)).toEqual({ steps: undefined, gaps: [] });
});
