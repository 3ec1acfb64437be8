import { expect, test } from 'vitest';
import { GameCode } from '../../../src/gather/lifecycle/game-code.ts';
import { nameRetainer } from '../../../src/gather/lifecycle/name-retainer.ts';
import { Sources } from '../../../src/run/sources/sources.ts';

const SITE = 'http://game.test/';
const LIBRARY = 'node_modules/signals/index.js';
const FILES = {
  'game.js':
    'let choice = signal();\nconst scene = new Scene();\nscene.add(mesh);\nbus.on("resize", this.fit.bind(this));',
  [LIBRARY]: 'reaction.deps.push(source);\nthis.children.push(child);',
};

/** The path is a variable and its properties. */
async function blame(path, className, { files = FILES, near = 'game.js' } = {}) {
  const urls = Object.keys(FILES).map((file) => SITE + file);
  const sources = new Sources({ text: async (url) => files[url.slice(SITE.length)], scripts: () => urls }, SITE);
  const context = {
    sourceText: sources.text,
    locate: (stack) => sources.locate(stack),
    original: (frame) => sources.original(frame),
    ownCode: (url) => sources.ownCode(url),
  };
  const growing = {
    className,
    contents: [],
    constructors: new Map(),
    path: path.split('.').map((name, index) => ({ kind: index === 0 ? 'variable' : 'property', name })),
    near: { url: SITE + near, line: 9, column: 1 },
  };
  const { source } = await nameRetainer(new GameCode(context), growing, urls);
  return `${source.file}:${source.line}`;
}

test("a framework's records behind a variable of the game's are the framework's", async () => {
  expect(await blame('choice.reactions.deps', '{f, v}')).toBe(`${LIBRARY}:1`);
});

test("what the game leaves in an engine's list is the game's", async () => {
  expect(await blame('scene.children', 'Mesh')).toBe('game.js:2');
  expect(await blame('scene.children', '{x, y}')).toBe('game.js:2');
  expect(await blame('scene.layers.children', 'Mesh')).toBe('game.js:2');
});

test('a bound listener is found by its event', async () => {
  expect(await blame('bus._events.resize', 'Listener')).toBe('game.js:4');
});

test("growth in a library whose script is no longer served stays the library's", async () => {
  expect(await blame('queue', 'Task', { files: {}, near: LIBRARY })).toBe(`${LIBRARY}:9`);
});
