import { join } from 'node:path';
import { expect, test } from 'vitest';
import { portal } from '../../../src/audits/portal.ts';
import { DEFAULT_SETTINGS } from '../../../src/model/settings.ts';
import { loadProfile } from '../../../src/run/profile.ts';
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

test('second-hand figures and advice only warn', async () => {
  expect((await judge('yandex', { wrappedIn: 'build' })).broken).toEqual(['warn root-files']);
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
