import { nearest, type Uses } from '../../analysis/heap/declarations.ts';
import type { GrowingPath } from '../../analysis/heap/growing-paths.ts';
import type { CallFrame, Position } from '../../model/source.ts';
import type { GameCode } from './game-code.ts';

type PathStep = GrowingPath['path'][number];

/** The lines that a growing path's names point to. */
export interface RetainerLines {
  /** Where the game gives an emitter the callback that piles up. */
  subscribed?: CallFrame;
  added?: CallFrame;
  declared?: CallFrame;
}

const isNamed = (step: PathStep | undefined): step is PathStep =>
  step?.kind === 'variable' || step?.kind === 'property';

const only = <T>(items: T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

/** The game's own among the places in some scripts. */
async function ownFrames(code: GameCode, urls: string[], name: string, find: (uses: Uses) => Position[]) {
  const frames: CallFrame[] = [];
  for (const url of urls) {
    const isOwn = await code.context.ownCode(url);
    const uses = isOwn && (await code.usesWith(url, name));
    if (uses)
      frames.push(
        ...find(uses)
          .filter(isOwn)
          .map((position) => ({ url, ...position })),
      );
  }
  return frames;
}

/** The emitter's own line that stores a listener is right as it is: the line to change is the one that subscribes. */
async function subscription(code: GameCode, { path, callback, className }: GrowingPath, urls: string[]) {
  const event = path.findLast(isNamed);
  const byEvent =
    event?.kind === 'property'
      ? await ownFrames(code, urls, event.name, (uses) => uses.subscriptionsTo(event.name))
      : [];
  const name = callback && (await code.functionName(callback));
  const byName = name ? await ownFrames(code, [callback.url], name, (uses) => uses.handoversOf(name)) : [];
  const byBoth = byName.filter((one) => byEvent.some((other) => JSON.stringify(one) === JSON.stringify(other)));
  if (byBoth.length > 0) return byBoth[0];
  if (className === 'Function' && byName.length > 0) return only(byName);
  // A callback with no name is written in the call that takes it.
  const inScript = byEvent.filter(({ url }) => url === callback?.url);
  return callback && !name ? nearest(inScript, callback) : only(byEvent);
}

/** Finds a growing path's lines in the page's scripts, of which that of a function that sees its variable comes first. */
export async function findRetainerLines(
  code: GameCode,
  growing: GrowingPath,
  scriptUrls: string[],
): Promise<RetainerLines> {
  const { near, path } = growing;
  const urls = [...new Set([...(near ? [near.url] : []), ...scriptUrls])];

  async function search(
    step: PathStep | undefined,
    pick: (uses: Uses, name: string, url: string) => Position | undefined,
  ) {
    if (!isNamed(step)) return undefined;
    for (const url of urls) {
      const uses = await code.usesWith(url, step.name);
      const position = uses && pick(uses, step.name, url);
      if (position) return { url, ...position };
    }
    return undefined;
  }

  return {
    subscribed: await subscription(code, growing, urls),
    added: await search(path.findLast(isNamed), (uses, name) => only(uses.additionsTo(name))),
    declared: await search(path[0], (uses, name, url) =>
      nearest(uses.declarationsOf(name), url === near?.url ? near : undefined),
    ),
  };
}

/**
 * Whether a growing path is a framework's bookkeeping behind a variable of the game's, as a signal's subscribers are: plain records,
 * behind several properties that the game never uses. What a game puts in an engine's list has a class, or lies nearer.
 */
export async function isBookkeeping(
  code: GameCode,
  { path, className }: GrowingPath,
  urls: string[],
): Promise<boolean> {
  if (!/^(\{|Object$|Array$)/.test(className)) return false;
  const names = [...new Set(path.filter(({ kind }) => kind === 'property').map(({ name }) => name))];
  const accesses = await Promise.all(names.map((name) => ownFrames(code, urls, name, (uses) => uses.accessesOf(name))));
  return accesses.filter((frames) => frames.length === 0).length > 1;
}
