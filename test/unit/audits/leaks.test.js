import { expect, test } from 'vitest';
import { leaks } from '../../../src/audits/leaks.ts';
import { HELD_BY } from '../../../src/model/recordings/upkeep.ts';
import { DEFAULT_SETTINGS } from '../../../src/model/settings.ts';

const GAME = { file: 'game.js', line: 3, column: 1, owner: 'game', frame: [] };
const ENGINE = { ...GAME, file: 'phaser.js', owner: 'engine', engine: 'Phaser' };
const rising = (step, length = 20) => Array.from({ length }, (_, index) => (index + 1) * step);

const account = (kind, more) => ({
  kind,
  label: kind,
  source: GAME,
  initial: 0,
  counts: rising(1),
  bytes: rising(0),
  recent: rising(0),
  ...more,
});
const holder = (bytesPerRound, more) => ({
  className: 'Level',
  contents: [],
  bytesPerRound,
  path: ['levels[…]', 'Level'],
  name: 'levels',
  source: GAME,
  ...more,
});

function judge({ growth = 0, done = 20, script = rising(growth, done), alive = true, accounts = [], holders, broke }) {
  const flat = rising(0, done);
  const heap = { script, buffers: flat, dom: flat, workers: flat };
  const cycles = { upkeep: { heap, live: {}, accounts, holders }, visits: [{ alive }], errors: [], broke };
  const recordings = { entrance: { passage: { mount: 'hook', unmount: 'hook' } }, mounts: { cycles } };
  const thresholds = Object.entries(leaks.thresholds).map(([name, { value }]) => [name, value]);
  return leaks.judge(recordings, Object.fromEntries(thresholds), DEFAULT_SETTINGS);
}

test.each([
  ['growth that only the curve shows, as compiled code does', { growth: 40_000, holders: [] }, 'pass'],
  ['growth that only the snapshots show', { holders: [holder(40_000)] }, 'pass'],
  ['growth that both show', { growth: 10_000, holders: [holder(10_000)] }, 'fail'],
  ["a sawtooth's edge beside a little compiled code", { growth: 3000, holders: [holder(200_000)] }, 'pass'],
  ['slight growth inside an engine', { growth: 8000, holders: [holder(8000, { source: ENGINE })] }, 'pass'],
  ['large growth inside an engine', { growth: 1e6, holders: [holder(1e6, { source: ENGINE })] }, 'warn'],
  [
    'slight growth in a bundle with an engine',
    { growth: 8000, holders: [holder(8000, { bundledWith: 'PixiJS' })] },
    'warn',
  ],
  ['large growth in such a bundle', { growth: 1e6, holders: [holder(1e6, { bundledWith: 'PixiJS' })] }, 'fail'],
  [
    'what an unfired once listener holds',
    { growth: 1e6, holders: [holder(1e6, { path: [HELD_BY.listener] })] },
    'warn',
  ],
  ["an engine's listener", { accounts: [account('listener', { source: ENGINE })] }, 'warn'],
  ["an engine's loop", { accounts: [account('loop', { source: ENGINE })] }, 'fail'],
  ["the game's long timeout", { accounts: [account('timeout')] }, 'warn'],
  ["a library's long timeout", { accounts: [account('timeout', { source: ENGINE })] }, 'pass'],
  ['a fall with no time to see whether it comes again', { script: [...rising(40_000, 19), 0] }, 'inconclusive'],
  ['growth with no time to explain it', { growth: 40_000 }, 'inconclusive'],
  ['too few cycles', { done: 2 }, 'inconclusive'],
  ['a mount that starts nothing', { alive: false }, 'inconclusive'],
  ['a cycle that could not be completed', { done: 6, broke: { cycle: 7, reason: '' } }, 'inconclusive'],
])('%s', (_, recording, verdict) => {
  expect(judge(recording).verdict).toBe(verdict);
});

test('what a leaked listener holds is told with the listener', () => {
  const { faults } = judge({
    growth: 1e6,
    accounts: [account('listener'), account('detached-node', { label: 'detached <canvas>' })],
    holders: [holder(1e6, { path: [HELD_BY.listener, 'onResize()'], contents: ['Detached <canvas>'] })],
  });
  expect(faults).toHaveLength(1);
  expect(faults[0].measured).toContain('they hold 1 MB more a cycle (Level, Detached <canvas>)');
});

test('a warning does not hide growth that was never explained, and a failure stands', () => {
  const withListener = (source) => judge({ growth: 5e6, accounts: [account('listener', { source })] });
  expect(withListener(ENGINE)).toMatchObject({
    verdict: 'inconclusive',
    summary: expect.stringContaining('5 MB a cycle'),
    faults: [{ kind: 'listener-leak', level: 'warn' }],
  });
  expect(withListener(GAME).verdict).toBe('fail');
});

test('a cycle that breaks while growth is being explained is named as the cause', () => {
  const { verdict, summary } = judge({ growth: 40_000, broke: { cycle: 22, reason: 'No button.' } });
  expect([verdict, summary]).toEqual(['inconclusive', expect.stringContaining('Cycle 22 could not be completed')]);
});
