import { expect, test } from 'vitest';
import { audit } from '../support/cli.js';
import { reportingSite } from '../support/reporting-site.js';
import { gamePage, site } from '../support/site.js';

test.each(['self-aware', 'self-aware-framed'])(
  '%s reads back what it drew, and gets its microtasks and events in time',
  async (page) => {
    const { origin, reports } = await reportingSite('timing');
    await audit(`${origin}/${page}.html`, '--only', 'errors', '--start', 'wait 2000');
    const told = (key) => reports.filter((report) => key in report);

    expect(told('states')).toEqual([
      {
        states: [
          { x: 40, fillStyle: '#0000ff', alpha: 0.5, lineWidth: 7 },
          { x: 40, fillStyle: '#0000ff', alpha: 1, lineWidth: 1 },
          { x: 0, fillStyle: '#ff0000', alpha: 1, lineWidth: 1 },
        ],
      },
    ]);
    // The run that finds out that the game reads pixels is made again, with every draw.
    expect(told('pixel').at(-1)).toEqual({ hit: true, pixel: [0, 0, 255, 255] });
    expect(told('throws')).toEqual([{ throws: true }]);
    expect(told('lateChains')).toEqual([{ lateChains: 0, hashWasPrompt: true }]);
  },
);

/** What a page told its server in all the loads of one audit, each thing once. */
async function toldBy({ url, seen }) {
  await audit(url, '--only', 'refresh-rate', '--rates', '60,120', '--start', 'click 0.1,0.1');
  return [...new Set(seen.flatMap((request) => /\/told\/(.*)/.exec(request)?.[1] ?? []))];
}

test('an image that the server lets be cached comes as late in every load as in the first', async () => {
  const served = await site({
    '/': gamePage(`<script>fetch('/told/width-' + Object.assign(new Image(), { src: '/dot.svg' }).width)</script>`),
    '/dot.svg': (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'image/svg+xml', 'cache-control': 'max-age=600' })
        .end('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'),
  });
  expect(await toldBy(served)).toEqual(['width-0']);
});

test('WebGL tells the write masks that were set, and the other parameters as they are', async () => {
  const script = `
    const gl = document.createElement('canvas').getContext('webgl');
    const ask = () => [gl.DEPTH_WRITEMASK, gl.COLOR_WRITEMASK, gl.BLEND].flatMap((name) => gl.getParameter(name));
    const before = ask();
    gl.depthMask(0);
    gl.colorMask(1, 0, 0, 1);
    gl.enable(gl.BLEND);
    gl.getParameter(gl.COLOR_WRITEMASK).fill(true);
    fetch('/told/' + [before, ask()].map((flags) => flags.map(Number).join('')).join('-'));`;
  expect(await toldBy(await site({ '/': gamePage(`<script>{${script}}</script>`) }))).toEqual(['111110-010011']);
});

test('a service worker answers no request', async () => {
  const script = `
    navigator.serviceWorker.oncontrollerchange = async () => fetch('/told/' + (await (await fetch('/word')).text()));
    navigator.serviceWorker.register('/service.js');`;
  let release;
  const answered = new Promise((resolve) => {
    release = resolve;
  });
  const end = (_request, response) => release(void response.end());
  const served = await site({
    '/': gamePage(`<script>${script}</script><img src="/gate.png" alt="">`),
    '/service.js': `onactivate = () => clients.claim();
      onfetch = (event) => event.request.url.endsWith('/word') && event.respondWith(new Response('worker'));`,
    '/word': 'server',
    '/told/server': end,
    '/told/worker': end,
    '/gate.png': (_request, response) => answered.then(() => response.end()),
  });
  expect(await toldBy(served)).toEqual(['server']);
});

test('a game that listens for touch alone is touched', async () => {
  const script = `document.querySelector('canvas').addEventListener('touchstart', ({ touches }) => fetch('/told/' + touches[0].clientX))`;
  expect(await toldBy(await site({ '/': gamePage(`<script>${script}</script>`) }))).toContain('128');
});

test('the date is the start of today in every load, and a cookie lives as long as the game asks', async () => {
  const script = `
    document.cookie = 'kept=1; expires=' + new Date(Date.now() + 60_000).toUTCString();
    document.cookie = 'gone=1; expires=' + new Date(Date.now() - 60_000).toUTCString();
    fetch('/told/' + new Date().toISOString() + '/' + document.cookie);`;
  const today = () => `${new Date().toISOString().slice(0, 10)}T00:00:00.100Z/kept=1`;
  const before = today();
  const served = await site({ '/': gamePage(`<script>${script}</script>`) });
  await audit(served.url, '--only', 'errors', '--start', 'wait 100');
  const told = [...new Set(served.seen.flatMap((request) => /\/told\/(.*)/.exec(request)?.[1] ?? []))];
  expect([[before], [today()]]).toContainEqual(told);
});

/** A game that tells its server of each kind of key event that it hears. `trust` names the field that tells who sent one. */
const keyGame = (trust) =>
  gamePage(`<script>
    const told = new Set();
    let x = 100, way = 0, lastMs = 0;
    for (const type of ['keydown', 'keypress', 'keyup']) {
      addEventListener(type, (event) => {
        if (type !== 'keypress') way = type === 'keyup' ? 0 : ({ ArrowRight: 1, ArrowLeft: -1 }[event.code] ?? 0);
        const { code, key, keyCode, which, charCode, shiftKey, target } = event;
        const text = [event${trust}, type, code, key, keyCode, which, charCode, shiftKey, target.localName].join('_');
        if (code === 'KeyD' && !told.has(text)) fetch('/told/' + text);
        told.add(text);
      });
    }
    requestAnimationFrame(function frame(nowMs) {
      x += (way * (nowMs - lastMs)) / 10;
      lastMs = nowMs;
      context.fillRect(x, 120, 40, 10);
      requestAnimationFrame(frame);
    });
  </script>`);

async function keysHeardBy(trust) {
  const served = await site({ '/': keyGame(trust) });
  await audit(served.url, '--only', 'errors', '--start', 'key d');
  const heard = [...new Set(served.seen.flatMap((request) => /\/told\/(.*)/.exec(request)?.[1] ?? []))];
  const by = (sender) => heard.filter((text) => text.startsWith(sender)).map((text) => text.slice(sender.length));
  return { browser: by('true').sort(), page: by('false').sort() };
}

test("a key that the page sends itself has the browser's own events", async () => {
  const { browser, page } = await keysHeardBy("['is' + 'Trusted']");
  expect(browser).toHaveLength(3);
  expect(page).toEqual(browser);
});

test('a game that reads isTrusted gets every key from the browser', async () => {
  const { browser, page } = await keysHeardBy('.isTrusted');
  expect([browser.length, page]).toEqual([3, []]);
});
