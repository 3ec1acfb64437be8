import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setTimeout as wait } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { SDK_GUESS_EVENT } from '../../../src/model/portal-profile.ts';
import { facebook } from '../../../src/page/sdk/facebook.ts';
import { gamedistribution } from '../../../src/page/sdk/gamedistribution.ts';
import { poki } from '../../../src/page/sdk/poki.ts';
import { yandex } from '../../../src/page/sdk/yandex.ts';
import { youtube } from '../../../src/page/sdk/youtube.ts';

let guesses;

beforeEach(() => {
  const window = new EventTarget();
  for (const name of ['addEventListener', 'dispatchEvent']) vi.stubGlobal(name, window[name].bind(window));
  vi.stubGlobal('document', Object.assign(new EventTarget(), { hidden: false }));
  vi.stubGlobal('location', new URL('http://game.test/'));
  vi.stubGlobal('localStorage', {});
  guesses = new Set();
  window.addEventListener(SDK_GUESS_EVENT, ({ detail }) => guesses.add(detail.member));
});
afterEach(() => vi.unstubAllGlobals());

function switchTab() {
  for (const hidden of [true, false]) {
    document.hidden = hidden;
    document.dispatchEvent(new Event('webkitvisibilitychange'));
  }
}

function startYandex() {
  yandex();
  return YaGames.init();
}

test('Yandex and YouTube pause and resume a game on a tab switch, until it unsubscribes', async () => {
  const sdk = await startYandex();
  youtube();
  const heard = [];
  const hear = (name) => () => heard.push(name);
  const resume = hear('game_api_resume');
  sdk.on('game_api_resume', resume);
  const stops = [
    sdk.on('game_api_pause', hear('game_api_pause')),
    () => sdk.off('game_api_resume', resume),
    ytgame.system.onPause(hear('onPause')),
    ytgame.system.onResume(hear('onResume')),
  ];
  switchTab();
  for (const stop of stops) stop();
  switchTab();
  expect(heard).toEqual(['game_api_pause', 'onPause', 'game_api_resume', 'onResume']);
});

test("Yandex's rewarded ad lies between a pause and a resume", async () => {
  const sdk = await startYandex();
  const heard = [];
  sdk.on('game_api_pause', () => heard.push('pause'));
  sdk.adv.showRewardedVideo({ callbacks: { onRewarded: () => heard.push('reward') } });
  await new Promise((resolve) => sdk.on('game_api_resume', resolve));
  expect(heard).toEqual(['pause', 'reward']);
});

test("what Yandex's and Poki's plugins read has its documented shape", async () => {
  const sdk = await startYandex();
  expect((await sdk.features.GamesAPI.getAllGames()).games).toEqual([]);
  expect((await sdk.leaderboards.getDescription('top')).description.score_format.options.decimal_offset).toBe(0);
  expect((await sdk.leaderboards.getEntries('top')).leaderboard.name).toBe('top');
  expect(await sdk.multiplayer.sessions.init({ count: 2 })).toEqual([]);
  const player = await sdk.getPlayer();
  await player.setStats({ coins: 2, lives: 3 });
  expect((await player.incrementStats({ coins: 5 })).stats).toEqual({ coins: 7 });
  expect(await player.getStats(['lives'])).toEqual({ lives: 3 });
  poki();
  expect([PokiSDK.getDeviceInfo().category, await PokiSDK.getUser()]).toEqual(['desktop', null]);
  const onStart = vi.fn();
  expect([await PokiSDK.rewardedBreak({ onStart }), onStart.mock.calls.length]).toEqual([true, 1]);
});

test('an unknown member can be called and read to any depth, and counts as a guess only once its answer is used', async () => {
  const sdk = await startYandex();
  await sdk.features.ReporterAPI.report({ engine: 'Construct' }).catch(() => {});
  sdk.onSomething(() => {})();
  expect([await sdk.isBanned(), guesses.size]).toEqual([false, 0]);
  const answer = await sdk.clans.getMine();
  expect([`${answer.leader.getName()}`, +answer.size, [...answer.members], answer.members.length]).toEqual([
    '',
    0,
    [],
    0,
  ]);
  expect([...guesses]).toEqual(['clans.getMine']);
});

test("Phaser's Facebook plugin starts, and gets its save and its score back", async () => {
  facebook();
  const Plugin = createRequire(import.meta.url)('phaser/plugins/fbinstant/src/FacebookInstantGamesPlugin.js');
  const plugin = new Plugin({});
  plugin.gameStarted();
  await once(plugin, 'startgame');
  await once(plugin.saveData({ level: 3 }), 'savedata');
  expect(await once(plugin.getData('level'), 'getdata')).toEqual([{ level: 3 }]);
  const [board] = await once(plugin.getLeaderboard('top'), 'getleaderboard');
  await once(board.setScore(120), 'setscore');
  const [best] = await once(board.setScore(80), 'setscore');
  expect(best).toMatchObject({ score: 120, rank: 1, playerName: plugin.playerName });
  expect(guesses.size).toBe(0);
});

test('GameDistribution starts the game by itself, also through its older callbacks, and survives one that throws', async () => {
  const heard = [];
  const onEvent = ({ name }) => heard.push(name) && null.scene;
  vi.stubGlobal('GD_OPTIONS', { onEvent, resumeGame: () => heard.push('resumeGame') });
  gamedistribution();
  await wait();
  expect(heard).toEqual(['SDK_READY', 'resumeGame', 'SDK_GAME_START']);
});
