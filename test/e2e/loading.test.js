import { once } from 'node:events';
import { createServer } from 'node:https';
import { Server } from 'proxy-chain';
import { expect, onTestFinished, test } from 'vitest';
import { selfSigned } from '../support/certificate.js';
import { audit, blamedLine, cli } from '../support/cli.js';
import { project } from '../support/project.js';
import { reportingSite } from '../support/reporting-site.js';
import { gamePage } from '../support/site.js';
import { WITHOUT_DNS } from '../support/without-dns.js';

const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
const CHEAP = ['--only', 'errors', '--start', 'wait 100'];
const THROWS = gamePage('<script src="/main.js"></script>');

/** All that a page of fixtures/loading reports, in an audit that must find nothing wrong. */
async function reportsOf(page, headers) {
  const { origin, reports } = await reportingSite('loading', headers);
  const { audits } = await audit(`${origin}/${page}.html`, ...CHEAP);
  expect(audits.errors.verdict).toBe('pass');
  return reports;
}

test('tasks, Temporal, marks and video frames keep game time', async () => {
  expect(await reportsOf('clocks')).toEqual([
    {
      taskMs: 2000,
      aborted: 'TimeoutError',
      temporalMs: 2000,
      time: '00:00:02.1',
      measuredMs: [2000, 2000, 2000, 2100],
      videoFrames: 60,
    },
  ]);
});

test('threads share the time, keep step while blocked, and have random numbers of their own', async () => {
  const [first] = await reportsOf('threads', ISOLATED);
  expect(first).toEqual({
    names: ['stepper', 'sleeper'],
    startLagsMs: [0, 0],
    distinctIds: 3,
    steps: [60, 60],
    wokeInOrder: true,
  });
});

test('a page that reloads when its service worker takes over does so before any game time has passed', async () => {
  expect(await reportsOf('updates')).toEqual([{ reloadedAtMs: 100 }]);
});

test('a page gets the isolation that its service worker would give it', async () => {
  expect(await reportsOf('isolates')).toEqual([{ sharedBytes: 8 }]);
});

test('a game that does not start for want of a script is told so, in place of the advice to pass steps', async () => {
  const folder = await project({ 'index.html': '<img src="logo.png"><script src="js/Main.js"></script>' });
  const { audits } = await audit(folder, '--only', 'refresh-rate');
  expect(audits['refresh-rate']).toMatchObject({
    verdict: 'inconclusive',
    summary: expect.stringMatching(/^\/js\/Main\.js and 1 more are missing/),
  });
});

test('an image whose placeholder is missing too does not keep the game from being played', async () => {
  const image = `<img src="cover.png" onerror="this.src = 'placeholder.png'" alt="">`;
  const page = gamePage(
    `<script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', \`${image}\`))</script>`,
  );
  const { audits } = await audit(await project({ 'index.html': page }), ...CHEAP);
  expect(audits.errors.findings.map(({ entity }) => entity)).toEqual(['cover.png', 'placeholder.png']);
});

test('a game that needs WebGPU is told so, and is not blamed for what it throws without', async () => {
  const script = '(await navigator.gpu.requestAdapter()).requestDevice()';
  const { audits } = await audit(await project({ 'index.html': `<script type="module">${script}</script>` }), ...CHEAP);
  expect(audits.errors).toMatchObject({ verdict: 'inconclusive', summary: expect.stringContaining('asks for WebGPU') });
});

test('draws are left out for a render target that is made anew in each frame, and kept for one that is baked', async () => {
  // The load that finds out that the game reads pixels is made again, with every draw.
  expect(await reportsOf('render-targets')).toEqual([
    { remade: 'blank', baked: 'painted' },
    { remade: 'painted', baked: 'painted' },
  ]);
});

test("a page and its script are read in the page's own encoding", async () => {
  const inCp1251 = (text) => Buffer.from(text.replace('Игра', '\xc8\xe3\xf0\xe0'), 'latin1');
  const folder = await project({
    'index.html': inCp1251(THROWS.replace('utf-8">', 'windows-1251"><title>Игра</title>')),
    'main.js': inCp1251('throw new Error("Игра")'),
  });
  const { result, audits } = await audit(folder, ...CHEAP);
  expect([result.title, audits.errors.summary]).toEqual(['Игра', 'The game throws Error: Игра.']);
});

async function httpsSite(certificate) {
  const server = createServer(certificate, ({ url }, response) =>
    response
      .writeHead(200, { 'content-type': url === '/main.js' ? 'text/javascript' : 'text/html' })
      .end(url === '/main.js' ? 'missing();' : THROWS),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

test('a self-signed dev server on loopback is audited, with its source lines', async () => {
  const port = await httpsSite(await selfSigned('localhost'));
  const { audits } = await audit(`https://localhost:${port}`, ...CHEAP);
  expect(blamedLine(audits.errors.findings[0])).toBe('missing();');
});

test('any other self-signed server needs its certificate in NODE_EXTRA_CA_CERTS', async () => {
  const [own, other] = await Promise.all([selfSigned('game.invalid'), selfSigned('game.invalid')]);
  const port = await httpsSite(own);
  // This proxy stands in for the network on which that name is known.
  const dnsLookup = (_name, { all }, done) => done(null, all ? [{ address: '127.0.0.1', family: 4 }] : '127.0.0.1', 4);
  const proxy = new Server({ host: '127.0.0.1', port: 0, prepareRequestFunction: () => ({ dnsLookup }) });
  await proxy.listen();
  onTestFinished(() => proxy.close(true));
  const proxyUrl = `http://127.0.0.1:${proxy.port}`;

  async function summaryWith({ file }) {
    const proxied = { HTTPS_PROXY: proxyUrl, https_proxy: proxyUrl, npm_config_https_proxy: proxyUrl };
    const env = { ...WITHOUT_DNS, ...proxied, NO_PROXY: '', no_proxy: '', NODE_EXTRA_CA_CERTS: file };
    const args = [`https://game.invalid:${port}`, ...CHEAP, '--local-only', '--no-sandbox', '--json'];
    return JSON.parse((await cli(args, { cwd: await project(), env })).stdout).audits[0].summary;
  }
  expect(await Promise.all([own, other].map(summaryWith))).toEqual([
    expect.stringContaining('missing is not defined'),
    expect.stringMatching(/certificate is not trusted.*NODE_EXTRA_CA_CERTS/),
  ]);
});
