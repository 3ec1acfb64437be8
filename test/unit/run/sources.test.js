import { expect, test } from 'vitest';
import { Sources } from '../../../src/run/sources/sources.ts';

const SITE = 'http://game.test';
const AUTHORED = '// The hero\nhero.x += 4;\n';
/** The script's first line is the second of the author's file. */
const mapOf = (source, more) => ({
  version: 3,
  sources: [source],
  sourcesContent: [AUTHORED],
  names: [],
  mappings: 'AACA',
  ...more,
});
const inline = (map) => `//# sourceMappingURL=data:application/json;charset=utf-8;base64,${btoa(JSON.stringify(map))}`;
const at = (url, line = 1) => ({ url: url.startsWith('/') ? SITE + url : url, line, column: 1 });

function serve(files, page = '/') {
  const text = async (url) => (url.startsWith('data:') ? (await fetch(url)).text() : files[url.slice(SITE.length)]);
  return new Sources({ text, scripts: () => Object.keys(files).map((path) => SITE + path) }, SITE + page);
}

const built = (path, map, code = 'h.x+=4') => ({
  [path]: `${code}\n//# sourceMappingURL=${path.split('/').pop()}.map`,
  [`${path}.map`]: typeof map === 'string' ? map : JSON.stringify(map),
});

async function expectHero(sources, frame, file = 'src/hero.ts') {
  expect(await sources.original(frame)).toMatchObject({ site: { file, line: 2, owner: 'game' }, text: AUTHORED });
}

test.each([
  ['webpack', '/', '/main.js', 'webpack://game/./src/hero.ts'],
  ['webpack, with a hash', '/', '/main.js', 'webpack://_N_E/./src/hero.ts?4f2a'],
  ['Turbopack', '/', '/_next/static/chunks/a.js', 'turbopack:///[project]/src/hero.ts'],
  ['a Vite build', '/', '/assets/index.js', '../../src/hero.ts'],
  ['a build served from a deep folder', '/games/2024/hero/', '/games/2024/hero/assets/index.js', '../../src/hero.ts'],
  ['a route of an app', '/games/hero', '/_app/immutable/nodes/2.js', '../../../../../../src/hero.ts'],
  ['a build on Windows', '/', '/assets/index.js', '..\\..\\src\\hero.ts'],
])('the path starts at the root of the project: %s', async (_, page, script, source) => {
  await expectHero(serve(built(script, mapOf(source)), page), at(script));
});

test('Vite in development, below a base path', async () => {
  const files = { '/arcade/@vite/client': '', '/arcade/src/hero.ts?t=1': `h.x+=4\n${inline(mapOf('hero.ts'))}` };
  await expectHero(serve(files, '/arcade/pong'), at('/arcade/src/hero.ts?t=1'));
});

test('a package that Vite serves from the disk', async () => {
  const site = await serve({}).locate([at('/@fs/home/ann/game/node_modules/three/build/three.module.js?v=1')]);
  expect(site).toMatchObject({ file: 'node_modules/three/build/three.module.js', engine: 'three.js' });
});

test('an index map whose sources are files on the disk', async () => {
  const section = (line, source) => ({
    offset: { line, column: 0 },
    map: mapOf(`file:///home/ann/my%20game/${source}`),
  });
  const map = { version: 3, sections: [section(1, 'hero.ts'), section(2, 'src/hero.ts')] };
  const code =
    '["[project]/hero.ts [app-client] (ecmascript)", "[project]/src/hero.ts [app-client] (ecmascript)"]\na\nb';
  const sources = serve(built('/chunk.js', map, code));
  await expectHero(sources, at('/chunk.js', 2), 'hero.ts');
  await expectHero(sources, at('/chunk.js', 3));
});

test.each([
  ['webpack-internal:///(app-pages-browser)/./src/hero.ts', '/home/ann/game/src/hero.ts'],
  ['webpack-internal:///./src/hero.ts', 'webpack://game/./src/hero.ts?9c1e'],
])('a module that webpack evaluates as %s', async (url, source) => {
  const code = `h.x+=4\n//# sourceURL=[module]\n${inline(mapOf(source))}\n//# sourceURL=${url}\n`;
  const sources = serve({ '/other.js': 'let a', '/page.js': `load(() => { eval(ts(${JSON.stringify(code)})); })` });
  expect(await sources.text(url)).toBe(code);
  await expectHero(sources, at(url));
  for (const frame of [`tick (${url}:1:1)`, `${url}:1:1`, `eval (${url}:1:1)`]) {
    expect(await sources.locate(`Error\n    at ${frame}`)).toMatchObject({ file: 'src/hero.ts', line: 2 });
  }
});

test('ignored files and code that the bundler wrote are passed over, unless asked for', async () => {
  const sources = serve({
    ...built('/lib.js', mapOf('lib/loop.ts', { ignoreList: [0] })),
    ...built('/main.js', mapOf('src/hero.ts'), 'h.x+=4\nglue()'),
  });
  const stack = [at('/lib.js'), at('/main.js', 2), at('/main.js')];
  expect(await sources.locate(stack)).toMatchObject({ file: 'src/hero.ts' });
  expect((await sources.original(stack[0])).site).toMatchObject({ file: 'lib/loop.ts', owner: 'engine' });
});

test('a source that the map leaves out is fetched', async () => {
  const files = { ...built('/main.js', mapOf('src/hero.ts', { sourcesContent: undefined })), '/src/hero.ts': AUTHORED };
  await expectHero(serve(files), at('/main.js'));
});

test('a map may begin with a guard line', async () => {
  await expectHero(serve(built('/main.js', `)]}'\n${JSON.stringify(mapOf('src/hero.ts'))}`)), at('/main.js'));
});

test('with a damaged map the script is the original, and a missing script has none', async () => {
  const files = built('/main.js', '<!doctype html>');
  expect(await serve(files).original(at('/main.js'))).toMatchObject({
    site: { file: 'main.js', line: 1 },
    text: files['/main.js'],
  });
  expect(await serve(files).original(at('/gone.js'))).toBeUndefined();
});

test("the game's own code is told from a library's within one script", async () => {
  const section = (line, source) => ({ offset: { line, column: 0 }, map: mapOf(source) });
  const sections = [section(0, 'node_modules/three/src/Three.js'), section(1, 'src/hero.ts')];
  const sources = serve({
    ...built('/main.js', { version: 3, sections }, 'a\nb\nglue()'),
    ...built('/chunk.js', mapOf('node_modules/three/src/Three.js')),
  });
  const isOwn = await sources.ownCode(`${SITE}/main.js`);
  expect([1, 2, 3].map((line) => isOwn({ line, column: 1 }))).toEqual([false, true, false]);
  expect(await sources.ownCode(`${SITE}/chunk.js`)).toBeUndefined();
  expect(await sources.ownCode(`${SITE}/phaser.min.js`)).toBeUndefined();
  expect((await sources.ownCode(`${SITE}/plain.js`))({ line: 1, column: 1 })).toBe(true);
});

test('the base path that a folder was built for is no part of its files', async () => {
  const sources = new Sources({ text: async () => 'h.x+=4', scripts: () => [] }, `${SITE}/arcade/`, `${SITE}/arcade/`);
  expect(await sources.locate([at('/arcade/assets/game.js')])).toMatchObject({ file: 'assets/game.js' });
});
