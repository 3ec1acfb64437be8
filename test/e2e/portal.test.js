import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { audit, fixture } from '../support/cli.js';
import { project } from '../support/project.js';
import { gamePage, site } from '../support/site.js';
import { zipOf } from '../support/zip.js';

const SMALL = { width: 640, height: 360 };

async function check(target, rules) {
  const folder = await project({ 'own.json': JSON.stringify({ title: 'Ours', source: 'wiki', date: '2026', rules }) });
  const { audits } = await audit(
    target,
    '--only',
    'portal',
    '--start',
    'wait 500',
    '--profile',
    join(folder, 'own.json'),
  );
  return audits.portal;
}

test('each rule of play is broken by one game and met by its twin', async () => {
  const rules = {
    relativePaths: true,
    exactCase: true,
    outsideHosts: [],
    fitsViewport: SMALL,
    bootsAtZeroSize: true,
    stopsOnPause: true,
    noVisibilityApi: true,
  };
  const all = (outcome) => ({
    ...Object.fromEntries(Object.keys(rules).map((id) => [id, outcome])),
    readySignal: 'met',
  });
  const broken = await check(fixture('portal/broken.html'), { ...rules, readySignal: 'gameReady' });
  expect([broken.verdict, broken.metrics.rules]).toEqual(['fail', all('broken')]);
  expect(broken.findings.map(({ measured }) => measured)).toContain('Level.json (the file is level.json)');
  const sound = await check(fixture('portal/sound.html'), { ...rules, readySignal: 'gameReady' });
  expect([sound.verdict, sound.metrics.rules]).toEqual(['pass', all('met')]);
});

test('a game that waits for all six SDKs starts, and no request leaves for them', async () => {
  const { verdict, metrics } = await check(fixture('portal/sdks.html'), {
    readySignal: 'gameplayStart',
    outsideHosts: [],
  });
  expect(verdict).toBe('pass');
  const signals = ['SDK_GAME_START', 'gameLoadingFinished', 'gameReady', 'ready', 'startGameAsync', 'gameplayStart'];
  expect(metrics.sdkCalls).toEqual(expect.arrayContaining(signals));
});

test("a game that obeys Yandex's pause, and skips the SDK on 127.0.0.1 as its Unity plugin does, meets the rules", async () => {
  const rules = { readySignal: 'ready', silentWhenHidden: true };
  const { metrics } = await check(fixture('timing/portal-pause.html?yandex'), rules);
  expect(metrics.rules).toEqual({ readySignal: 'met', silentWhenHidden: 'met' });
});

test("a game that obeys YouTube's pause is silent, and one that does not is told to use it", async () => {
  const run = async (query) =>
    (await audit(fixture(`timing/portal-pause.html?${query}`), '--only', 'background', '--start', 'wait 500')).audits;
  expect((await run('youtube')).background.findings).toEqual([]);
  expect((await run('none')).background.findings).toMatchObject([
    { kind: 'audible-while-hidden', fix: expect.stringContaining('ytgame.system.onPause') },
  ]);
});

test("errors that a stand-in's answers cause are not the game's, and the game's own still are", async () => {
  const script = `YaGames.init().then((sdk) => {
    sdk.payments.getCatalog().then((catalog) => catalog[0].price);
    sdk.future.getSettings().then(JSON.parse);
    sdk.auth.openAuthDialog();
    missing();
  });
  setTimeout(() => null.own, 1000);`;
  const folder = await project({ 'index.html': gamePage(`<script src="/sdk.js"></script><script>${script}</script>`) });
  const { errors } = (await audit(folder, '--only', 'errors', '--start', 'wait 500')).audits;
  expect(errors.findings.map(({ message }) => message)).toEqual([
    expect.stringContaining('missing is not defined'),
    expect.stringContaining("reading 'own'"),
  ]);
});

test('a dev server that answers /sdk.js with its page gets the stand-in too', async () => {
  const page = gamePage(
    '<script src="/sdk.js"></script><script>YaGames.init().then((sdk) => sdk.features.LoadingAPI.ready())</script>',
  );
  const fallback = (_request, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page);
  const { url } = await site({ '/': page, '/sdk.js': fallback });
  const target = url.replace('http://127.0.0.1', 'game.localhost');
  expect((await check(target, { readySignal: 'ready' })).verdict).toBe('pass');
});

test('a zipped, Brotli-compressed, threaded build starts, and what loads after its signal is not counted', async () => {
  const loader = `const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
    WebAssembly.instantiateStreaming(fetch('Build/game.wasm.br')).then(() => {
      new Worker('Build/thread.js').postMessage(memory);
      if (crossOriginIsolated) ytgame.game.gameReady();
      fetch('Build/later.data');
    });`;
  const scripts =
    '<script src="https://www.youtube.com/game_api/v1"></script><script src="Build/game.framework.js.br"></script>';
  const zip = await zipOf({
    'WebGL/play.html': gamePage(scripts),
    'WebGL/Build/game.framework.js.br': brotliCompressSync(loader),
    'WebGL/Build/game.wasm.br': brotliCompressSync('\0asm\x01\0\0\0'),
    'WebGL/Build/thread.js': 'onmessage = () => {};',
    'WebGL/Build/later.data': Buffer.alloc(1e6),
  });
  const target = join(await project({ 'game.zip': zip }), 'game.zip');
  const { metrics } = await check(target, { readySignal: 'gameReady', maxInitialBytes: 1e5 });
  expect(metrics.rules).toEqual({ readySignal: 'met', maxInitialBytes: 'met' });
});

test.each([
  ['platformer/per-frame.html', 'sameAtEveryRate'],
  ['timing/music.html', 'silentWhenHidden'],
  ['timing/no-resume.html', 'survivesTabSwitch'],
])("%s breaks %s, which is another audit's question", async (page, rule) => {
  expect((await check(fixture(page), { [rule]: true })).metrics.rules).toEqual({ [rule]: 'broken' });
});
