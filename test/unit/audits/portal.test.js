import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judgeWith } from '../../../src/audits/audit.ts';
import { background } from '../../../src/audits/background.ts';
import { portal } from '../../../src/audits/portal.ts';
import { loadProfile } from '../../../src/config/profile.ts';
import { DEFAULT_SETTINGS } from '../../../src/model/settings.ts';
import { PLAYING, siteOf } from '../../support/judged.js';
import { project } from '../../support/project.js';

const ROOT = 'http://game.test/hosted/';
const MB = 1e6;
const INDEX = { path: 'index.html', bytes: 1 };

async function judge(name, { files = [INDEX], wrappedIn, ...visit } = {}, recordings = {}, gaps = []) {
  const portalFacts = {
    upload: files && { files, wrappedIn, subfolderUrl: ROOT },
    visit: { pageUrl: ROOT, signals: [], requests: [], transferBytes: MB, reachedPlay: true, heapBytes: MB, ...visit },
  };
  const judged = portal.judge(
    { portalFacts, ...recordings },
    {},
    { ...DEFAULT_SETTINGS, profile: await loadProfile(name) },
    gaps,
  );
  return { ...judged, broken: judged.faults.map(({ kind, level }) => `${level} ${kind}`) };
}

test('without a profile it is skipped', () => {
  expect(portal.judge({ portalFacts: {} }, {}, DEFAULT_SETTINGS).verdict).toBe('skipped');
});

test('a limit is met at its figure and broken past it', async () => {
  const files = (count, bytes) => Array.from({ length: count }, (_, index) => ({ path: `${index}.png`, bytes }));
  expect((await judge('itch', { files: files(1000, MB / 2) })).verdict).toBe('pass');
  expect((await judge('itch', { files: files(1001, MB / 2) })).broken).toEqual([
    'fail max-files',
    'fail max-total-bytes',
  ]);
  const { broken } = await judge('itch.io', { files: [{ path: 'a'.repeat(241), bytes: 201 * MB }] });
  expect(broken).toEqual(['fail max-file-bytes', 'fail max-path-length']);
});

test('a rule that was not measured does not pass', async () => {
  expect(await judge('itch', { files: null })).toMatchObject({
    verdict: 'inconclusive',
    summary: expect.stringContaining('ZIP or folder'),
  });
  expect((await judge('poki', { reachedPlay: false })).metrics.rules.outsideHosts).toBe('unmeasured');
  expect((await judge('yandex')).metrics.rules.silentWhenHidden).toBe('unmeasured');
});

test('a menu cannot meet a rule about requests or listeners, but can break one', async () => {
  const rulesOf = async (name, visit) => (await judge(name, { reachedPlay: false, ...visit })).metrics.rules;
  expect(await rulesOf('itch')).toMatchObject({
    relativePaths: 'unmeasured',
    exactCase: 'unmeasured',
    maxFiles: 'met',
  });
  expect((await rulesOf('youtube')).noVisibilityApi).toBe('unmeasured');
  const requests = [{ url: 'http://game.test/ship.png', method: 'GET' }];
  expect((await rulesOf('itch', { requests })).relativePaths).toBe('broken');
});

test('a rule is not met by an audit that failed on something else and doubts the rest', async () => {
  const profile = { title: 'Ours', source: 'wiki', date: '2026-12', rules: { survivesTabSwitch: true } };
  const folder = await project({ 'own.json': JSON.stringify(profile) });
  const absences = { trials: [], switching: { switches: 4, loops: [1, 5], added: siteOf('game.js') } };
  const { metrics } = await judge(join(folder, 'own.json'), {}, { gameplay: PLAYING, absences });
  expect(metrics.rules).toEqual({ survivesTabSwitch: 'unmeasured' });
});

test('a rule is open when the audit that answers it was skipped or has a gap', async () => {
  const rules = {
    sameAtEveryRate: true,
    survivesTabSwitch: true,
    silentWhenHidden: true,
    maxFiles: 5,
    exactCase: true,
  };
  const folder = await project({
    'own.json': JSON.stringify({ title: 'Ours', source: 'wiki', date: '2026-12', rules }),
  });
  const background = { hidden: { sounds: [], lost: [], moved: [], callbacksPerSecond: 0 } };
  const recordings = {
    gameplay: { ...PLAYING, state: 'no-loop' },
    rates: { rounds: [] },
    absences: { trials: [] },
    background,
  };
  const rulesWith = async (...gaps) => (await judge(join(folder, 'own.json'), {}, recordings, gaps)).metrics.rules;
  const skipped = { sameAtEveryRate: 'unmeasured', survivesTabSwitch: 'unmeasured', maxFiles: 'met' };
  expect(await rulesWith()).toEqual({ ...skipped, silentWhenHidden: 'met', exactCase: 'met' });
  expect(await rulesWith({ scenario: 'background', reason: 'Cut.' })).toEqual({
    ...skipped,
    silentWhenHidden: 'unmeasured',
    exactCase: 'met',
  });
  expect(await rulesWith({ scenario: 'gameplay', reason: 'Blocked.' })).toEqual({
    ...skipped,
    silentWhenHidden: 'unmeasured',
    exactCase: 'unmeasured',
  });
});

test("Yandex's hard rules fail a game: no SDK, a wrapping folder, over 100 MB, a space or a Russian letter", async () => {
  const signals = [{ name: 'ready', transferBytes: MB }];
  const brokenBy = async (game) => (await judge('yandex', { signals, ...game })).broken;
  const withFile = (path, bytes = 1) => brokenBy({ files: [INDEX, { path, bytes }] });
  expect(await withFile('art/héro_1.png', 99 * MB)).toEqual([]);
  expect(await brokenBy({ signals: [] })).toEqual(['fail ready-signal']);
  expect(await brokenBy({ wrappedIn: 'build' })).toEqual(['fail root-files']);
  expect(await withFile('a.bin', 100 * MB)).toEqual(['fail max-total-bytes']);
  for (const path of ['my art/a.png', 'герой.png', 'Ё.png'])
    expect(await withFile(path)).toEqual(['fail file-name-pattern']);
});

test.each([
  ['http://127.0.0.1:5173', 'answered', 'unmeasured'],
  ['http://game.localhost:5173', 'loaded', 'unmeasured'],
  ['http://game.localhost:5173', 'answered', 'broken'],
])('with no call of ready at %s, where /sdk.js is %s, the rule is %s', async (origin, outcome, expected) => {
  const requests = [{ url: `${origin}/sdk.js`, method: 'GET', type: 'Script', outcome }];
  expect((await judge('yandex', { pageUrl: `${origin}/`, requests })).metrics.rules.readySignal).toBe(expected);
});

test.each([
  ['https://auds.poki.io/v0/scores', 'met'],
  ['https://a.poki-cdn.com/icon.png', 'met'],
  ['https://notpoki.io/track', 'broken'],
])("for Poki's rule on outside requests, %s is %s", async (url, outcome) => {
  const { metrics } = await judge('poki', { requests: [{ url, method: 'GET', type: 'Fetch', outcome: 'loaded' }] });
  expect(metrics.rules.outsideHosts).toBe(outcome);
});

test("advice names YouTube's pause events for its profile or its SDK, and visibilitychange otherwise", async () => {
  const hidden = { sounds: [{ label: 'music', heardMs: [1500] }], lost: [], moved: [], callbacksPerSecond: 0 };
  const fixFor = (engines, profile) =>
    judgeWith(background, {
      recordings: { gameplay: { ...PLAYING, engines }, background: { hidden } },
      settings: { ...DEFAULT_SETTINGS, profile },
    }).faults[0].fix;
  expect(fixFor([], await loadProfile('yandex'))).toContain('visibilitychange');
  for (const fix of [fixFor(['YouTube Playables']), fixFor([], await loadProfile('youtube'))]) {
    expect(fix).toContain('ytgame.system.onPause');
    expect(fix).not.toMatch(/visibilitychange|document\.hidden/);
  }
});

test('advice only warns', async () => {
  const { broken } = await judge('facebook', { transferBytes: 6 * MB });
  expect(broken).toEqual(['fail root-files', 'warn advised-initial-bytes']);
});

test('the initial load ends at the ready signal', async () => {
  const visit = { transferBytes: 60 * MB, signals: [{ name: 'gameplayStart', transferBytes: 2 * MB }] };
  expect((await judge('crazygames', visit)).broken).toEqual([]);
  expect((await judge('crazygames', { ...visit, signals: [] })).broken).toContain('fail max-initial-bytes');
});

test("a user's profile is checked, then applied", async () => {
  const own = (rules) => JSON.stringify({ title: 'Ours', source: 'wiki', date: '2026-12', rules });
  const folder = await project({ 'good.json': own({ maxFiles: 1 }), 'bad.json': own({ maxFile: 1 }) });
  expect((await judge(join(folder, 'good.json'), { files: [INDEX, INDEX] })).broken).toEqual(['fail max-files']);
  await expect(loadProfile(join(folder, 'bad.json'))).rejects.toThrow('Did you mean "maxFiles"?');
  await expect(loadProfile('pokki')).rejects.toThrow('Did you mean "poki"?');
});
