import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { openTarget } from '../../../src/target/open-target.ts';
import { project } from '../../support/project.js';

const script = (path) => `<script src="${path}"></script>`;

/** Serves these files. `ask` requests a path as the browser does for that kind of destination. */
async function serve(files) {
  const { url, close } = await openTarget(await project(files));
  onTestFinished(close);
  async function ask(path, destination = 'empty') {
    const response = await new Promise((done) =>
      get(new URL(path, url), { headers: { 'sec-fetch-dest': destination } }, done),
    );
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  return { path: new URL(url).pathname, ask };
}

test.each([
  ['/', 'index.html', script('js/a.js')],
  ['/', 'index.html', script('/js/a.js') + script('/elsewhere/js/a.js')],
  ['/', 'dist/index.html', script('/js/a.js')],
  ['/my%20games/pong/', 'index.html', script('/my%20games/pong/js/a.js?v=2')],
  ['/pong/', 'dist/index.html', '<script src=/pong/js/a.js></script>'],
  ['/pong/', 'index.html', `<base href="/pong/">${script('js/a.js')}`],
  ['/pong/', '404.html', '<script>import("/pong/js/a.js")</script>'],
])('a build is served at %s when its %s is %s', async (base, page, html) => {
  const { path, ask } = await serve({ [page]: html, [page.replace(/[^/]+$/, 'js/a.js')]: 'code' });
  expect([path, (await ask(path, 'document')).body, (await ask('js/a.js')).body]).toEqual([base, html, 'code']);
});

test('a route gets its own page or else the app, and a missing file stays missing', async () => {
  const home = script('a.js');
  const { ask } = await serve({ 'index.html': home, 'games.html': 'list', 'games/a.txt': '', '404.html': 'Not found' });
  expect((await ask('/games', 'document')).body).toBe('list');
  expect((await ask('/games/pong', 'document')).body).toBe(home);
  const missing = [ask('/games/pong'), ask('/ad', 'iframe'), ask('/level2.html', 'document'), ask('/a.js', 'script')];
  expect((await Promise.all(missing)).map(({ status }) => status)).toEqual([404, 404, 404, 404]);
});

test("a route gets the build's fallback page, where it has one", async () => {
  const { ask } = await serve({ 'index.html': script('home.js'), '200.html': script('app.js') });
  expect((await ask('/games/pong', 'document')).body).toBe(script('app.js'));
});

test.each([
  ['fetch("a.wasm.gz").then(({ body }) => body.pipeThrough(new DecompressionStream("gzip")))', {}, undefined],
  ['WebAssembly.instantiateStreaming(fetch("a.wasm.gz"))', {}, 'gzip'],
  ['pako.inflate(level)', { 'a.framework.js.gz': gzipSync('') }, 'gzip'],
])('with the script %s, a .wasm.gz is left for whoever unpacks it', async (code, more, encoding) => {
  const { ask } = await serve({ 'index.html': `<script>${code}</script>`, 'a.wasm.gz': gzipSync('w'), ...more });
  expect((await ask('a.wasm.gz')).headers['content-encoding']).toBe(encoding);
});

const THREADED = 'new WebAssembly.Memory({ "initial": 1, "maximum": 2, "shared": true })';

test.each([
  ['gzip', gzipSync(THREADED), 'credentialless'],
  ['brotli', brotliCompressSync(THREADED), 'credentialless'],
  ['plain', THREADED, 'credentialless'],
  ['threadless', gzipSync('new WebAssembly.Memory({ "initial": 1 })'), undefined],
])('a %s .unityweb build is isolated if it has threads', async (_, framework, policy) => {
  const build = { 'Build/a.wasm.unityweb': '', 'Build/a.framework.js.unityweb': framework };
  const { ask } = await serve({ 'index.html': script('Build/a.loader.js'), ...build });
  expect((await ask('/')).headers['cross-origin-embedder-policy']).toBe(policy);
});

test('UTF-8 is stated for a file that is UTF-8 and names no other encoding', async () => {
  const files = { 'index.html': '<p>é', 'own.html': '<meta charset=gbk>', 'a.js': '"é"', 'b.js': Buffer.from([0xe9]) };
  const { ask } = await serve(files);
  const types = await Promise.all(Object.keys(files).map(async (path) => (await ask(path)).headers['content-type']));
  expect(types).toEqual(['text/html; charset=utf-8', 'text/html', 'text/javascript; charset=utf-8', 'text/javascript']);
});
