import { readFileSync } from 'node:fs';
import { extname, join, relative } from 'node:path';
import { serveArcade } from '../fixtures/arcade/serve.js';
import { bundle } from '../test/support/bundle.js';
import { checkOut } from './check-out.js';
import { serve } from './record.js';
import { ROOT } from './root.js';

// A subject is a sound game that can be served with its source changed. `open(change)` gives its URL, and calls
// `change(path, text)` for each of its files.

const ENGINES = ['phaser', 'pixi', 'three', 'kaplay', 'excalibur', 'matter', 'p5'];

async function served(root, entry, rewrite) {
  const server = await serve(root, rewrite);
  return {
    url: `http://127.0.0.1:${server.address().port}/${encodeURI(entry)}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export const realSubject = (game, clones) => ({
  id: game.id,
  open(change) {
    const root = join(checkOut(game, clones), game.root);
    const read = (path) => readFileSync(join(root, decodeURIComponent(path)), 'utf8');
    return served(root, game.entry, (path) => (/\.(m?js|html)$/.test(path) ? change(path, read(path)) : undefined));
  },
});

const changing = (change) => ({
  name: 'mutant',
  setup: (build) =>
    build.onLoad({ filter: /\.[jt]sx?$/ }, ({ path }) =>
      path.includes('node_modules')
        ? undefined
        : { contents: change(`/${relative(ROOT, path)}`, readFileSync(path, 'utf8')), loader: extname(path).slice(1) },
    ),
});

/** The arcade's games share one loop of fixed steps, so one of them stands for all. */
export const FIXTURE_SUBJECTS = [
  ...ENGINES.map((engine) => ({
    id: `fixture-${engine}`,
    async open(change) {
      const { folder, remove } = await bundle(`engines/${engine}`, { plugins: [changing(change)] });
      const { url, close } = await served(folder, 'sound.html');
      return { url, close: () => Promise.all([close(), remove()]) };
    },
  })),
  {
    id: 'fixture-arcade',
    async open(change) {
      const { url, close } = await serveArcade({ plugins: [changing(change)] });
      return { url: `${url}games/tennis`, close };
    },
  },
];
