import { attempt } from './attempt.ts';
import type { GatherContext, Gatherer } from './gatherer.ts';
import { type Choice, choicesOf } from './lifecycle/choices.ts';
import { stepsOf } from './lifecycle/explore.ts';
import { hasEntered, isMenuItem } from './lifecycle/find-transitions.ts';
import { type Destination, listGames } from './lifecycle/hub-games.ts';
import { ask, land, type PageScreen, pageStateOf, reachOf, screenOf } from './lifecycle/page-state.ts';
import { CHANGE_MS } from './lifecycle/transition.ts';
import { errorsOf } from './observe.ts';

/** When this many buttons of one list open nothing, it is a board or a toolbar. Each try costs a load. */
const SAMPLED_BUTTONS = 6;

interface Try {
  path: Choice[];
  destination?: Destination;
  /** A dialog lay over the link. */
  wasCovered?: boolean;
  /** The screen that it left, where it opened no game. */
  screen?: PageScreen;
}

function destinationOf(path: Choice[], url: string, plays: boolean): Destination | undefined {
  const { link, step } = path.at(-1) ?? {};
  const name = step?.kind === 'select' ? step.option : (link?.name ?? '');
  return link && { link, name, open: stepsOf(path), url, plays, wasChosen: isMenuItem(path) };
}

/** Follows links from a fresh load, and sees whether the last opens another page or another view. */
function follow(context: GatherContext, path: Choice[]): Promise<Try> {
  return context.open({ resources: true }, async (session) => {
    await land(context, session);
    const { documents } = session;
    for (const { step } of path.slice(0, -1)) {
      if (await attempt(() => session.perform([step, { kind: 'wait', durationMs: CHANGE_MS }]))) return { path };
    }
    const selector = path.at(-1)?.link?.selector;
    if (selector && (await reachOf(session, selector)) === 'covered') return { path, wasCovered: true };
    const before = await pageStateOf(session);
    await session.call('markOutside');
    const { length: thrown } = await errorsOf(session);
    if (await attempt(() => session.perform(stepsOf(path.slice(-1))))) return { path };
    // A game that throws as it opens shows nothing, and must not drop off the list for that.
    const hasOpened =
      (await hasEntered(session, before, isMenuItem(path))) || (await errorsOf(session)).length > thrown;
    if (!hasOpened) return { path, screen: await screenOf(session) };
    const { url, loops } = await pageStateOf(session);
    const hasLoop = loops > (session.documents === documents ? before.loops : 0);
    return { path, destination: destinationOf(path, url, hasLoop || (await ask(session, 'findView')) === 'canvas') };
  });
}

async function followAll(context: GatherContext, paths: Choice[][]): Promise<Try[]> {
  const listOf = (path: Choice[]) =>
    paths.filter((other) => other.at(-1)?.link?.listKey === path.at(-1)?.link?.listKey);
  const isSample = (path: Choice[]) => !!path.at(-1)?.link?.href || listOf(path).indexOf(path) < SAMPLED_BUTTONS;
  const samples = await Promise.all(paths.filter(isSample).map((path) => follow(context, path)));
  const opensSome = (path: Choice[]) =>
    samples.some((one) => (one.destination ?? one.wasCovered) && listOf(path).includes(one.path));
  const rest = await Promise.all(
    paths.filter((path) => !isSample(path) && opensSome(path)).map((path) => follow(context, path)),
  );
  return [...samples, ...rest].sort((a, b) => paths.indexOf(a.path) - paths.indexOf(b.path));
}

/** The game that a page opens on is in its dropdown too, though choosing it changes nothing. */
function chosenAlready({ path }: Try, hub: PageScreen): Destination | undefined {
  const { step, link } = path.at(-1) ?? {};
  const lines = hub.surveys[0]?.text.split('\n').map((line) => line.trim());
  const isChosen = step?.kind === 'select' ? step.option === link?.chosen : lines?.includes(link?.name || '\n');
  return isMenuItem(path) && isChosen && (hub.surfaces > 0 || hub.loops > 0)
    ? destinationOf(path, hub.url, true)
    : undefined;
}

/** A listed game that does not open must be reported as such, and not drop off the list. */
function unopened({ path }: Try): Destination | undefined {
  const href = path.at(-1)?.link?.href;
  return href && !href.endsWith('#') ? destinationOf(path, href, false) : undefined;
}

export const recordHub: Gatherer<'hub'> = async (context) => {
  const hub = await context.open({ resources: true }, async (session) => {
    await land(context, session);
    return screenOf(session);
  });
  const choicesOn = ({ links }: PageScreen): Choice[] =>
    links
      .filter(({ href }) => href !== hub.url || href.endsWith('#'))
      // A card often links twice to its game, by its picture and by its title.
      .filter(
        ({ href, text }) =>
          text || !href || href.endsWith('#') || !links.some((twin) => twin.href === href && twin.text),
      )
      .flatMap(choicesOf);
  const direct = await followAll(
    context,
    choicesOn(hub).map((choice) => [choice]),
  );

  // What a click reveals is a menu of games, or the hub itself from under a dialog.
  const known = new Set(direct.flatMap(({ path, wasCovered }) => (wasCovered ? [] : path.map(({ key }) => key))));
  const reached = new Set(
    direct.map(({ destination }) => destination?.link.href).filter((href) => href && !href.endsWith('#')),
  );
  const paths = direct.flatMap(({ path, screen }) => {
    const revealed = (screen ? choicesOn(screen) : []).filter(
      ({ key, link }) => !known.has(key) && !reached.has(link?.href),
    );
    if (!direct.some(({ wasCovered }) => wasCovered)) for (const { key } of revealed) known.add(key);
    return revealed.map((choice) => [...path, choice]);
  });
  const tries = [...direct, ...(await followAll(context, paths))];

  const opened = new Set(tries.map(({ destination }) => destination?.link.listKey));
  const destinations = tries.flatMap(
    (one) =>
      one.destination ??
      (opened.has(one.path.at(-1)?.link?.listKey) ? (chosenAlready(one, hub) ?? unopened(one) ?? []) : []),
  );
  const games = listGames(destinations, hub.url);
  const isGamePage = hub.surfaces > 0 && hub.loops > 0 && games.every(({ url }) => url !== hub.url);
  return { games: games.length < 2 ? [] : games, isGamePage };
};
