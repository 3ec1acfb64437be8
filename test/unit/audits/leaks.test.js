import { expect, test } from 'vitest';
import { leaks } from '../../../src/audits/leaks.ts';
import { HELD_BY } from '../../../src/model/recordings/memory-series.ts';
import { DEFAULT_SETTINGS } from '../../../src/model/settings.ts';
import { knownAmong } from '../../../src/run/baseline/known-findings.ts';
import { findingIds } from '../../../src/run/judge/finding-id.ts';
import { findingsWithParts } from '../../../src/run/judge/finding-parts.ts';

const GAME = { file: 'game.js', line: 3, column: 1, owner: 'game', frame: [] };
const ENGINE = { ...GAME, file: 'phaser.js', owner: 'engine', engine: 'Phaser' };
const rising = (step, length = 20) => Array.from({ length }, (_, index) => (index + 1) * step);

const resource = (kind, more) => ({
  kind,
  label: kind,
  source: GAME,
  initial: 0,
  counts: rising(1),
  bytes: rising(0),
  recent: rising(0),
  ...more,
});
const retainer = (bytesPerRound, more) => ({
  className: 'Level',
  contents: [],
  bytesPerRound,
  path: ['levels[…]', 'Level'],
  name: 'levels',
  source: GAME,
  ...more,
});

function judge({
  growth = 0,
  done = 20,
  script = rising(growth, done),
  alive = true,
  accounts: resources = [],
  holders: retainers,
  broke,
}) {
  const flat = rising(0, done);
  const heap = { script, buffers: flat, dom: flat, workers: flat };
  const cycles = {
    upkeep: { heap, live: {}, accounts: resources, holders: retainers },
    visits: [{ alive }],
    errors: [],
    broke,
  };
  const recordings = { entrance: { passage: { mount: 'hook', start: [], unmount: 'hook' } }, mounts: { cycles } };
  const thresholds = Object.entries(leaks.thresholds).map(([name, { value }]) => [name, value]);
  return leaks.judge(recordings, Object.fromEntries(thresholds), DEFAULT_SETTINGS);
}

test.each([
  ['growth that only the curve shows, as compiled code does', { growth: 40_000, holders: [] }, 'pass'],
  ['growth that only the snapshots show', { holders: [retainer(40_000)] }, 'pass'],
  ['growth that both show', { growth: 10_000, holders: [retainer(10_000)] }, 'fail'],
  ["a sawtooth's edge beside a little compiled code", { growth: 3000, holders: [retainer(200_000)] }, 'pass'],
  ['slight growth inside an engine', { growth: 8000, holders: [retainer(8000, { source: ENGINE })] }, 'pass'],
  ['large growth inside an engine', { growth: 1e6, holders: [retainer(1e6, { source: ENGINE })] }, 'warn'],
  [
    'slight growth in a bundle with an engine',
    { growth: 8000, holders: [retainer(8000, { bundledWith: 'PixiJS' })] },
    'warn',
  ],
  ['large growth in such a bundle', { growth: 1e6, holders: [retainer(1e6, { bundledWith: 'PixiJS' })] }, 'fail'],
  [
    'what an unfired once listener holds',
    { growth: 1e6, holders: [retainer(1e6, { path: [HELD_BY.listener] })] },
    'warn',
  ],
  ["an engine's listener", { accounts: [resource('listener', { source: ENGINE })] }, 'warn'],
  ["an engine's loop", { accounts: [resource('loop', { source: ENGINE })] }, 'fail'],
  ["the game's long timeout", { accounts: [resource('timeout')] }, 'warn'],
  ["a library's long timeout", { accounts: [resource('timeout', { source: ENGINE })] }, 'pass'],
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
    accounts: [resource('listener'), resource('detached-node', { label: 'detached <canvas>' })],
    holders: [retainer(1e6, { path: [HELD_BY.listener, 'onResize()'], contents: ['Detached <canvas>'] })],
  });
  expect(faults).toHaveLength(1);
  expect(faults[0].measured).toContain('they hold 1 MB more a cycle (Level, Detached <canvas>)');
});

test('a warning does not hide growth that was never explained, and a failure stands', () => {
  const withListener = (source) => judge({ growth: 5e6, accounts: [resource('listener', { source })] });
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

const at = (file, line) => ({ ...GAME, file, line });
const EFFECT = { source: at('cabinet.jsx', 29), within: { passedTo: 'useEffect', start: { line: 17, column: 13 } } };
const started = (kind, source, flaw, caller = EFFECT) =>
  resource(kind, { source, cleanUp: flaw && { flaw }, callers: [{ source, within: { start: source } }, caller] });
const UNSTOPPED = [
  started('loop', at('loop.js', 5), 'not-called'),
  started('listener', at('keys.js', 9), 'not-aborted'),
];

test('clean-ups that one function leaves uncalled are one fault, and a leak with no clean-up stays its own', () => {
  const elsewhere = { source: at('hud.jsx', 4), within: { name: 'showHud', start: { line: 2, column: 1 } } };
  const { faults } = judge({
    accounts: [
      ...UNSTOPPED,
      started('observer', at('fit.js', 2)),
      started('interval', at('clock.js', 7), 'not-called', elsewhere),
    ],
  });
  expect(faults.map(({ source, parts }) => [source.file, parts?.length])).toEqual([
    ['cabinet.jsx', 2],
    ['clock.js', undefined],
    ['fit.js', undefined],
  ]);
  expect(faults[0].fix).toContain('a function that the useEffect callback returns');
  expect(faults[0].parts[1].fix).toContain('never aborted');
  expect(faults[2].related).toEqual([{ label: 'Started from', source: EFFECT.source }]);
});

test('what an engine makes for one line is one fault, which keeps the cycle in which it breaks', () => {
  const { faults } = judge({ accounts: ['loop', 'webgl-context'].map((kind) => resource(kind, { maker: ENGINE })) });
  expect(faults).toMatchObject([{ kind: 'loop-leak', source: GAME, measured: expect.stringContaining('in cycle 17') }]);
});

test('a baseline of the single leaks accepts their cause, until it leaves one more', () => {
  const identify = (faults) => findingIds('leaks', faults).map((id, index) => ({ id, ...faults[index] }));
  const known = identify(judge({ accounts: UNSTOPPED.map(({ callers, cleanUp, ...old }) => old) }).faults);
  const withBaseline = (faults) => {
    const findings = identify(faults);
    return findings.map((one) => (knownAmong(findings, known).includes(one) ? { ...one, accepted: 'Known.' } : one));
  };
  const acceptance = (resources) =>
    findingsWithParts(judge({ accounts: resources }).faults, withBaseline).map((one) => one.accepted);
  expect(known).toHaveLength(2);
  expect(acceptance(UNSTOPPED)).toEqual(['Known.']);
  expect(acceptance([...UNSTOPPED, started('worker', at('ai.js', 1), 'not-called')])).toEqual([undefined]);
});

test('a single step in a few cycles is no leak', () => {
  const once = resource('buffer', { counts: [0, 0, 0, 0, 1, 1], bytes: [0, 0, 0, 0, 9000, 9000] });
  expect(judge({ done: 6, accounts: [once] }).faults).toEqual([]);
});

test("the heap's slope is divided among what holds it", () => {
  const { exhibits } = judge({ growth: 40_000, holders: [retainer(3000, { source: ENGINE })] });
  expect(exhibits.find(({ title }) => title === "What the heap's growth is").rows).toEqual([
    ['levels[…] → Level', 'Phaser', '3 kB'],
    ["Compiled code and the browser's own caches", '', '37 kB'],
    ['In all', '', '40 kB'],
  ]);
});

test('a canvas that a subscription keeps is blamed on the line that subscribes', () => {
  const { faults } = judge({
    growth: 1000,
    accounts: [resource('detached-node', { label: 'detached <canvas>' })],
    holders: [retainer(900, { source: at('cave.js', 18), isSubscription: true, contents: ['Detached <canvas>'] })],
  });
  expect(faults).toMatchObject([
    {
      level: 'fail',
      source: at('cave.js', 18),
      certainty: 'likely',
      parts: [{ kind: 'detached-node-leak', source: GAME }],
    },
  ]);
});

test.each([
  [false, 'warn'],
  [true, 'fail'],
])("the first mount's loop runs on, and later mounts start their own: %s", (isPerMount, verdict) => {
  const loop = resource('loop', { counts: Array(20).fill(1), recent: [1, ...Array(19).fill(0)], isPerMount });
  expect(judge({ accounts: [loop] }).verdict).toBe(verdict);
});
