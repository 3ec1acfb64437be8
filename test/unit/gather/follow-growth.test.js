import { expect, test, vi } from 'vitest';
import { followGrowth } from '../../../src/gather/lifecycle/follow-growth.ts';

vi.mock('../../../src/browser/heap.ts', async (original) => ({
  ...(await original()),
  measureHeaps: async () => new Map([['page', { scriptBytes: 1e6, bufferBytes: 0, domBytes: 0 }]]),
}));

async function gapsWithTimeFor(affordable) {
  const gaps = [];
  let played = 0;
  const context = {
    settings: {},
    gap: (reason) => gaps.push(reason),
    remainingMs: () => (played < affordable ? 1e9 : 0),
  };
  await followGrowth(
    context,
    { call: async () => [[]] },
    {
      round: async () => ++played > 0,
      enough: (rounds) => rounds >= 8,
      minBytes: 5000,
      matters: () => true,
      progress: (rounds) => `${rounds} of 8 cycles`,
    },
  );
  return gaps;
}

test('cycles that the time limit cuts are recorded as a gap', async () => {
  expect(await gapsWithTimeFor(3)).toEqual([
    'The time limit ended the measurement after 3 of 8 cycles. Raise --timeout.',
  ]);
});

test('time that runs out with the last cycle leaves no gap', async () => {
  expect(await gapsWithTimeFor(8)).toEqual([]);
});
