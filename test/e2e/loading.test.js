import { expect, test } from 'vitest';
import { audit } from '../support/cli.js';
import { project } from '../support/project.js';
import { reportingSite } from '../support/reporting-site.js';
import { gamePage } from '../support/site.js';

const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
const CHEAP = ['--only', 'errors', '--start', 'wait 100'];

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
    'index.html': inCp1251(
      gamePage('<script src="/main.js"></script>').replace('utf-8">', 'windows-1251"><title>Игра</title>'),
    ),
    'main.js': inCp1251('throw new Error("Игра")'),
  });
  const { result, audits } = await audit(folder, ...CHEAP);
  expect([result.title, audits.errors.summary]).toEqual(['Игра', 'The game throws Error: Игра.']);
});
