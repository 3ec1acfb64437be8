import { unescape as decodePath } from 'node:querystring';
import type { MissingFile } from '../model/request.ts';

/** The likeliest reason that a game does not start comes first. No game waits for an icon or a source map. */
const TYPES_BY_NEED = ['Script', 'Fetch', 'XHR', 'Document', 'Stylesheet', 'Image', 'Media', 'Font'];
const FILE_NAME = /\.(?!php$|ico$|map$)\w{2,8}$/;

/** The sentence for a game that did not start and lacks files. `isCode` says that one of them is a script. */
export function blameMissing(files: MissingFile[]): { reason: string; isCode: boolean } | undefined {
  const [first, ...others] = files
    .map(({ url, type }) => ({ path: decodePath(new URL(url).pathname), need: TYPES_BY_NEED.indexOf(type) }))
    .filter(({ path, need }) => need === 0 || (need > 0 && FILE_NAME.test(path)))
    .sort((a, b) => a.need - b.need || a.path.localeCompare(b.path));
  if (!first) return undefined;
  const named = others.length > 0 ? `${first.path} and ${others.length} more are` : `${first.path} is`;
  return {
    isCode: first.need === 0,
    reason: `${named} missing, and gameplay was not reached. Pass the whole build, and check how its files' names are spelled. If the game starts without, pass the steps that lead to play with --start.`,
  };
}
