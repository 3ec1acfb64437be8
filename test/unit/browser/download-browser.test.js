import { randomBytes } from 'node:crypto';
import { accessSync, constants, readdirSync, readFileSync } from 'node:fs';
import { PUPPETEER_REVISIONS } from 'puppeteer-core/internal/revisions.js';
import { beforeEach, expect, test, vi } from 'vitest';
import { downloadBrowser } from '../../../src/browser/download-browser.ts';
import { project } from '../../support/project.js';
import { site } from '../../support/site.js';
import { zipOf } from '../../support/zip.js';

const BUILD = PUPPETEER_REVISIONS['chrome-headless-shell'];
const NAME = 'chrome-headless-shell-linux64';
const ADDRESS = `/${BUILD}/linux64/${NAME}.zip`;
const CACHED = `chrome-headless-shell/linux-${BUILD}/${NAME}`;
// On Node 24.16 and 26, yauzl 2 stalls on a file that is larger than a stream's buffer.
const PROGRAM = randomBytes(2e6);
const ZIP = await zipOf({ [`${NAME}/LICENSE`]: randomBytes(2e5), [`${NAME}/chrome-headless-shell`]: PROGRAM });
const whole = (_request, response) => response.end(ZIP);
const half = (response, then) =>
  response.writeHead(200, { 'content-length': ZIP.length }).write(ZIP.subarray(0, 1e6), then);

beforeEach(() => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  return () => stderr.mockRestore();
});

async function setUp(route, cached) {
  const [server, cacheDir] = await Promise.all([site({ [ADDRESS]: route }), project(cached)]);
  const download = (more) => downloadBrowser({ cacheDir, platform: 'linux', baseUrl: server.url, ...more });
  return { server, cacheDir, download };
}

function expectProgram(path) {
  accessSync(path, constants.X_OK);
  expect(readFileSync(path).equals(PROGRAM)).toBe(true);
}

test('the browser is downloaded once, whole and ready to run', async () => {
  const { server, cacheDir, download } = await setUp(whole);
  expectProgram(await download());
  expectProgram(await download());
  expect([server.seen.length, readdirSync(cacheDir)]).toEqual([1, ['chrome-headless-shell']]);
});

test('two runs that download at once both get it', async () => {
  const { download } = await setUp(whole);
  (await Promise.all([download(), download()])).forEach(expectProgram);
});

test.each([
  ['no program', { [`${CACHED}/LICENSE`]: 'half' }],
  [
    'half a program',
    { [`${CACHED}/chrome-headless-shell`]: 'half', [`chrome-headless-shell/${BUILD}-${NAME}.zip`]: ZIP },
  ],
])('a folder that an earlier version left with %s is made again', async (_what, cached) => {
  const { server, download } = await setUp(whole, cached);
  expectProgram(await download());
  await download();
  expect(server.seen).toHaveLength(1);
});

test.each([
  ['answered HTTP 404', undefined],
  ['did not unpack', '<p>Sign in to the Wi-Fi'],
  ['cut short', (_request, response) => half(response, () => response.destroy())],
  ['cut short', (_request, response) => half(response), 200],
  ['did not answer', () => {}, 200],
])('a failed download says "%s", and does not spoil the next', async (cause, route, silenceLimitMs) => {
  const { server, cacheDir, download } = await setUp(route);
  await expect(download({ silenceLimitMs })).rejects.toThrow(new RegExp(`${cause}.*Run: `));
  expect(readdirSync(cacheDir, { recursive: true })).toEqual(['chrome-headless-shell']);
  server.routes[ADDRESS] = whole;
  expectProgram(await download());
});

test('a system with no build is told what to install, and asks no server', async () => {
  const { server, download } = await setUp(whole);
  await expect(download({ platform: 'linux_arm' })).rejects.toThrow(/there is no build for .*Run: /);
  expect(server.seen).toEqual([]);
});
