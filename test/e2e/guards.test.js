import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../src/browser/find-browser.ts';
import { cli } from '../support/cli.js';
import { project } from '../support/project.js';
import { launch } from '../support/running.js';
import { gamePage, site } from '../support/site.js';

// Every address in these tests is a loopback server that the test itself has started.
const CHEAP = ['--only', 'portal', '--profile', 'poki', '--json', '--format', 'json'];

async function play(url, start, ...args) {
  const run = launch([url, ...CHEAP, '--start', start, ...args], { cwd: await project() });
  return { ...run, ended: run.ended.then(({ stdout }) => JSON.parse(stdout)) };
}

/** A game that tries each way to a neighbouring server, and loads only once each has had its turn. */
async function nosyGame(neighbour, udpPort) {
  const ask = (way) => `fetch('${neighbour.url}/${way}', { mode: 'no-cors' }).catch(() => {})`;
  const tries = `
    const heard = (source) => new Promise((done) => { source.onmessage = source.onerror = source.onload = done; });
    const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udpPort}' }] });
    peer.createDataChannel('');
    peer.setLocalDescription();
    navigator.sendBeacon('${neighbour.url}/beacon');
    open('${neighbour.url}/window');
    Promise.all([
      ${ask('fetch')},
      fetch('/redirect', { mode: 'no-cors' }).catch(() => {}),
      heard(Object.assign(new Image(), { src: '${neighbour.url}/image' })),
      heard(new WebSocket('${neighbour.url.replace('http', 'ws')}/socket')),
      heard(new Worker('worker.js')),
      heard(new SharedWorker('shared.js').port),
      navigator.serviceWorker.register('service.js').then(() => navigator.serviceWorker.ready),
    ]).then(() => fetch('/tried'));`;
  let release;
  const tried = new Promise((resolve) => {
    release = resolve;
  });
  return site({
    '/': gamePage(
      `<script>${tries}</script><iframe src="${neighbour.url}/frame"></iframe><img src="/gate.png" alt="">`,
    ),
    '/redirect': (_request, response) => response.writeHead(302, { location: `${neighbour.url}/redirect` }).end(),
    '/worker.js': `${ask('worker')}.then(() => postMessage(0))`,
    '/shared.js': `onconnect = ({ ports }) => ${ask('shared')}.then(() => ports[0].postMessage(0))`,
    '/service.js': `oninstall = (event) => event.waitUntil(${ask('service')})`,
    '/tried': (_request, response) => release(void response.end()),
    '/gate.png': (_request, response) => tried.then(() => response.end()),
  });
}

test('a listed game reaches no neighbour on loopback by any way, unless the user allows it', async () => {
  const neighbour = await site();
  const udp = createSocket('udp4').on('message', () => neighbour.connections++);
  await once(udp.bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => udp.close());

  const guarded = await nosyGame(neighbour, udp.address().port);
  const cwd = await project({ 'games.txt': guarded.url });
  await cli(['batch', 'games.txt', '--only', 'portal', '--profile', 'poki', '--start', 'wait 100'], { cwd });
  expect(guarded.seen).toContain('GET /tried');
  expect(neighbour.connections).toBe(0);

  await (await play((await nosyGame(neighbour, udp.address().port)).url, 'wait 100', '--allow-private')).ended;
  const ways = ['fetch', 'redirect', 'image', 'socket', 'worker', 'shared', 'service', 'frame'];
  expect(neighbour.seen).toEqual(expect.arrayContaining(ways.map((way) => `GET /${way}`)));
});

test("a game's server is asked once, gets no robot's score, and learns of no file or download", async () => {
  const secret = pathToFileURL(join(await project({ 'secret.txt': 'secret' }), 'secret.txt'));
  let downloads;
  const game = await site({
    '/': gamePage(`<script src="main.js"></script><a href="save.bin" download>Save</a>`),
    '/main.js': `
      fetch('/session', { method: 'POST' });
      fetch('${secret}').then((file) => file.text()).then((text) => fetch('/read?' + text), () => fetch('/unread'));
      onkeydown = async () => {
        navigator.sendBeacon('/beacon');
        document.querySelector('a').click();
        const { ok } = await fetch('/score', { method: 'POST', body: '1' });
        await fetch('/told?' + ok);
        setTimeout(() => fetch('/later'), 1000);
      };`,
    '/save.bin': 'bytes',
    '/later': (_request, response) => {
      downloads = readdirSync(run.temporary, { recursive: true }).filter((path) => /save\.bin|crdownload/.test(path));
      response.writeHead(200, { 'content-length': 0 }).end();
    },
  });
  const run = await play(game.url, 'key Space', '--local-only');
  await run.ended;
  const count = (request) => game.seen.filter((seen) => seen === request).length;
  expect(['GET /', 'GET /main.js'].map(count)).toEqual([1, 1]);
  expect(game.seen).toEqual(expect.arrayContaining(['POST /session', 'GET /unread', 'GET /told?true']));
  expect(game.seen.filter((seen) => /score|beacon|\/read/.test(seen))).toEqual([]);
  expect(downloads).toEqual([]);
});

test.skipIf(process.platform === 'win32')('with no sandbox, one audit says so and a batch refuses', async () => {
  const refusesSandbox = `#!/bin/sh\ncase "$*" in *--no-sandbox*) exec '${await findBrowser()}' "$@";; esac\nexit 1\n`;
  const cwd = await project({ 'headless-shell': refusesSandbox, 'game.html': gamePage() });
  chmodSync(join(cwd, 'headless-shell'), 0o755);
  const run = (...args) =>
    cli(
      [
        ...args,
        '--only',
        'portal',
        '--profile',
        'itch',
        '--start',
        'wait 100',
        '--json',
        '--browser',
        './headless-shell',
      ],
      { cwd },
    );
  const [one, refused, trusted] = await Promise.all([
    run('game.html'),
    run('batch', 'game.html'),
    run('batch', 'game.html', '--no-sandbox'),
  ]);
  expect(JSON.parse(one.stdout).notes).toEqual([expect.stringContaining('ran without it')]);
  expect([refused.code, refused.stderr]).toEqual([3, expect.stringContaining('--no-sandbox')]);
  expect(trusted.code).toBe(0);
});
