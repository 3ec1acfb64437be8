import { symlink } from 'node:fs/promises';
import { get } from 'node:http';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { openTarget } from '../../../src/target/open-target.ts';
import { parseTarget, safeName } from '../../../src/target/parse-target.ts';
import { project } from '../../support/project.js';
import { respell, zipOf } from '../../support/zip.js';

const PAGE = '<script src="main.js"></script>';

async function open(path) {
  const target = await openTarget(path);
  onTestFinished(target.close);
  return { ...target, fetch: (file) => fetch(new URL(file, target.url)) };
}

const openZip = async (zip, page = '') => open(join(await project({ 'game.zip': await zip }), 'game.zip', page));

test.each([
  ['example.com/play?a=1', 'https://example.com/play?a=1'],
  ['localhost:5173', 'http://localhost:5173/'],
  ['127.0.0.1:8080/a b', 'http://127.0.0.1:8080/a%20b'],
  ['HTTP://Example.com', 'http://example.com/'],
])('%s is read as %s', (text, url) => {
  expect(parseTarget(text)).toEqual({ kind: 'url', url });
});

test.each(['game.html', 'dist/game.zip', './nowhere', 'ftp://example.com', 'package.json'])('%s is refused', (text) => {
  expect(() => parseTarget(text)).toThrow(expect.objectContaining({ code: 'target' }));
});

test('any text makes one folder name', () => {
  expect(['../../etc', 'CON', '..', 'Игра: 2', 'a/b\\c'].map(safeName)).toEqual([
    'etc',
    'CON_',
    'game',
    'Игра-2',
    'a-b-c',
  ]);
});

test('a folder is served without its dotfiles, its neighbours and its links out', async () => {
  const files = {
    'game/index.html': PAGE,
    'game/a#1,b.js': 'ok',
    'game/.env': 'no',
    'game/.git/x': 'no',
    secret: 'no',
  };
  const folder = await project(files);
  await symlink(join(folder, 'secret'), join(folder, 'game/out'));
  await symlink(join(folder, 'game/.env'), join(folder, 'game/env'));
  const { url, name } = await open(join(folder, 'game'));
  const statusOf = (path) =>
    new Promise((done) => get(url, { path }, (response) => done(response.resume().statusCode)));
  const refused = ['/.env', '/%2eenv', '/.git/x', '/out', '/env', '/../secret', '/..%2fsecret', '/%00', '/%'];
  expect(await Promise.all(refused.map(statusOf))).toEqual(refused.map(() => 404));
  expect([name, await statusOf('/a%231%2Cb.js')]).toEqual(['game', 200]);
});

test('a ZIP from a Mac: a wrapping folder, resource forks and decomposed, unflagged names', async () => {
  const name = 'Jeu/héros.png'.normalize('NFD');
  const zip = await zipOf({ 'Jeu/index.html': PAGE, [name]: 'hero', '__MACOSX/Jeu/._index.html': '', '.DS_Store': '' });
  for (let at = zip.indexOf('PK\x01\x02'); at >= 0; at = zip.indexOf('PK\x01\x02', at + 1)) zip[at + 9] = 0;
  const { fetch, local } = await openZip(zip);
  expect(local).toMatchObject({ page: 'index.html', wrappedIn: 'Jeu' });
  expect((await local.files()).map(({ path }) => path)).toEqual(['héros.png', 'index.html']);
  for (const form of ['NFC', 'NFD']) expect(await (await fetch('héros.png'.normalize(form))).text()).toBe('hero');
});

test('a ZIP from Windows: backslashes, and a page with another name', async () => {
  const zip = await zipOf({ 'My Game.html': PAGE, 'readme.html': 'Have fun', 'js/main.js': 'main' });
  const { fetch, local } = await openZip(respell(zip, 'js/main', 'js\\main'));
  expect([local.page, await (await fetch('js/main.js')).text()]).toEqual(['My Game.html', 'main']);
});

test('of several pages, the user names one', async () => {
  const zip = await zipOf({ 'a.html': PAGE, 'b.html': PAGE });
  await expect(openZip(zip)).rejects.toThrow(/several pages.*a\.html, b\.html.*game\.zip.a\.html/);
  expect((await openZip(zip, 'b.html')).local.page).toBe('b.html');
});

test("Unity's compressed files get their encoding and inner type, and other archives do not", async () => {
  const files = {
    'a.wasm.br': brotliCompressSync('w'),
    'a.framework.js.gz': gzipSync('j'),
    'map.json.gz': gzipSync('m'),
  };
  const { fetch } = await openZip(zipOf({ 'index.html': PAGE, ...files }));
  const [wasm, script, map] = await Promise.all(Object.keys(files).map(fetch));
  expect([wasm.headers.get('content-type'), await wasm.text()]).toEqual(['application/wasm', 'w']);
  expect([script.headers.get('content-type'), await script.text()]).toEqual(['text/javascript', 'j']);
  expect([map.headers.get('content-encoding'), map.headers.get('cross-origin-opener-policy')]).toEqual([null, null]);
});

test.each([
  ['CP866', 'звук/шаг.ogg', 'a7a2e3aa2fe8a0a3', '"звук/" + name'],
  ['Shift-JIS, with a backslash for a second byte', '表示.ogg', '955c8ea6', '"\\u8868\\u793a.ogg"'],
  ['GBK', '音乐.ogg', 'd2f4c0d6', '"%E9%9F%B3%E4%B9%90.ogg"'],
  ['CP437', 'héros.ogg', '6882726f73', '"héros.ogg"'],
])('names in %s are read as the game spells them', async (_, name, hex, script) => {
  const stem = Buffer.from(hex, 'hex').toString('latin1');
  const standIn = 'Q'.repeat(stem.length);
  const zip = await zipOf({ 'index.html': PAGE, 'main.js': script, [`${standIn}.ogg`]: 'sound' });
  for (let at = zip.indexOf('PK\x01\x02'); at >= 0; at = zip.indexOf('PK\x01\x02', at + 1)) zip[at + 9] = 0;
  const { fetch } = await openZip(respell(zip, standIn, stem));
  expect(await (await fetch(name)).text()).toBe('sound');
});

test('ZIPs that cannot be trusted are refused with the cause', async () => {
  const plain = await zipOf({ 'index.html': PAGE, 'up/a.js': 'a' });
  const declaring = (bytes) => {
    const zip = Buffer.from(plain);
    zip.writeUInt32LE(bytes, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  };
  const crowded = Buffer.from(plain);
  crowded.writeUInt16LE(60_000, crowded.length - 12);
  const cases = [
    [respell(plain, 'up/a', '../a'), /"\.\.\/a\.js" leads outside/],
    [respell(plain, 'up/a', '..\\a'), /leads outside/],
    [respell(plain, 'up/a', '/u/a'), /leads outside/],
    [zipOf({ 'index.html': PAGE, link: '../x' }, { link: { mode: 0o120777 } }), /"link" is a link/],
    [declaring(3 * 2 ** 30), /more than the limit of 2 GiB/],
    [declaring(1), /too many bytes/],
    [crowded, /60000 entries/],
    [plain.subarray(0, 60), /not a ZIP, or it is cut short/],
    [zipOf({ 'game.exe': '' }), /holds no HTML page/],
  ];
  for (const [zip, message] of cases) await expect(openZip(zip)).rejects.toThrow(message);
});

test('unpacking stops with the reason of its signal', async () => {
  const folder = await project({ 'game.zip': await zipOf({ 'index.html': PAGE }) });
  const reason = new Error('No time is left.');
  await expect(openTarget(join(folder, 'game.zip'), AbortSignal.abort(reason))).rejects.toBe(reason);
});
