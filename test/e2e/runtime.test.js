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

test('every load is like the first, whatever the server lets be cached and a service worker would answer', async () => {
  const script = `
    const image = Object.assign(new Image(), { src: '/dot.svg' });
    fetch('/told/width-' + image.width);
    navigator.serviceWorker.oncontrollerchange = async () => fetch('/told/' + (await (await fetch('/word')).text()));
    navigator.serviceWorker.register('/service.js');`;
  let release;
  const answered = new Promise((resolve) => {
    release = resolve;
  });
  const end = (_request, response) => release(void response.end());
  const { url, seen } = await site({
    '/': gamePage(`<script>${script}</script><img src="/gate.png" alt="">`),
    '/dot.svg': (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'image/svg+xml', 'cache-control': 'max-age=600' })
        .end('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'),
    '/service.js': `onactivate = () => clients.claim();
      onfetch = (event) => event.request.url.endsWith('/word') && event.respondWith(new Response('worker'));`,
    '/word': 'server',
    '/told/server': end,
    '/told/worker': end,
    '/gate.png': (_request, response) => answered.then(() => response.end()),
  });
  await audit(url, '--only', 'refresh-rate', '--rates', '60,120', '--start', 'wait 300');
  expect(new Set(seen.filter((request) => request.includes('/told/')))).toEqual(
    new Set(['GET /told/width-0', 'GET /told/server']),
  );
});
