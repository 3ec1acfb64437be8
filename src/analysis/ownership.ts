import type { SourceSite } from '../model/source.ts';

/** Libraries by the names that their files and packages go by. */
const LIBRARIES: Record<string, RegExp> = {
  Phaser: /^phaser$/,
  PixiJS: /^@?pixi(js)?$/,
  'three.js': /^three$/,
  Kaplay: /^(kaplay|kaboom)$/,
  'Matter.js': /^matter$/,
  'p5.js': /^p5$/,
  Excalibur: /^excalibur$/,
  React: /^react$/,
  'Babylon.js': /^@?babylon(js)?$/,
  PlayCanvas: /^playcanvas$/,
  melonJS: /^melonjs$/,
  CreateJS: /^(create|easel|tween|sound)js$/,
  Construct: /^c[23]runtime$/,
  LittleJS: /^littlejs$/,
  GSAP: /^(gsap|tweenmax|tweenlite)$/,
  FPSMeter: /^fpsmeter$/,
  jQuery: /^jquery$/,
};
const VENDORED = /(^|\/)(node_modules|bower_components|vendors?|third[_-]party)\//;
/** What bundlers and development servers add to a game. */
const TOOLING = /^(@vite\/|@react-refresh|@id\/|\[turbopack\]\/|webpack\/|\(webpack\))|(^|\/)\.svelte-kit\//;
/** React's scheduler, as a package or a build. A game may well have a scheduler.js of its own. */
const SCHEDULER = /node_modules\/scheduler\/|(^|\/)scheduler\.(development|production)\b/;
/** The frame meter, as a build or among libraries. A game may well have a stats.js of its own. */
const STATS = /(^|\/)(libs\/stats|stats\.(min|module))\.js$/;
/** `phaser-3.90.min.js` is the library, and `phaser-game.js` is not. */
const BUILD_SUFFIX =
  /([._-](v?\d\w*|r\d+|min|js|mjs|esm|module|core|next|legacy|dom|client|arcade|physics|debug|development|production))+$/;

/** Whose code a file is. Libraries keep their names, or sit in a folder for other people's code. */
export function ownerOf(file: string): Pick<SourceSite, 'owner' | 'engine'> {
  const path = file.toLowerCase();
  const packaged = /.*node_modules\/(?!\.)([^/]+)/.exec(path)?.[1];
  const stem = packaged?.split(/[.-]/)[0] ?? (path.split('/').pop() as string).replace(BUILD_SUFFIX, '');
  const engine = SCHEDULER.test(path) ? 'React' : Object.keys(LIBRARIES).find((each) => LIBRARIES[each]?.test(stem));
  return engine || [VENDORED, TOOLING, STATS].some((pattern) => pattern.test(path))
    ? { owner: 'engine', engine: engine ?? packaged }
    : { owner: 'game' };
}
