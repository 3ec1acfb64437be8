import type { Session } from '../../browser/session.ts';
import type { PageState, ViewKind } from '../../model/calls/resources.ts';
import type { Transition } from '../../model/recordings/mount-search.ts';
import type { GatherContext } from '../gatherer.ts';
import { waitUntil } from '../observe.ts';
import { type Choice, fewOfEach, keyChoice, saying } from './choices.ts';
import { explore, stepsOf } from './explore.ts';
import { ask, type PageScreen, pageStateOf } from './page-state.ts';
import { CHANGE_MS } from './transition.ts';

const EXIT_WORDS =
  /\b(back|exit|quit|leave|close|home|hub|lobby|menu|games|arcade|unmount|stop|yes)\b|^[←‹«⬅×✕✖xX]\W*$|^←/i;
const PAUSE_WORDS = /\b(pause|menu|options)\b|[☰⏸]/i;
const ENTRY_WORDS = /\b(play|start|open|launch|enter|mount|game)\b/i;
const TRIES_IN_LIST = 4;

/** An option of a `select`, or an item of a menu that a click opened. */
export const isMenuItem = (path: Choice[]): boolean =>
  path.at(-1)?.step.kind === 'select' || (path.length > 1 && path.slice(-2).every(({ link }) => link));

/** Whether a game has come on show since `markOutside`: a canvas, or elements that were chosen or have a loop or a route. */
export async function hasEntered(session: Session, before: PageState, wasChosen = false): Promise<boolean> {
  if (await waitUntil(session, CHANGE_MS, async () => (await ask(session, 'findView')) === 'canvas')) return true;
  const { url, loops } = await pageStateOf(session);
  return (wasChosen || url !== before.url || loops > before.loops) && (await ask(session, 'findView')) === 'element';
}

export interface FoundTransition {
  transition: Transition;
  wasChosen: boolean;
}

export interface Mounted {
  inside: PageScreen;
  view?: ViewKind;
  /** The page as it was before the game was entered, where there was such a time. */
  outside?: PageState;
}

/** Finds what takes the game off the screen and keeps the document. The session is then outside. */
export async function findExit(
  context: GatherContext,
  session: Session,
  { inside, view, outside }: Mounted,
  rejected: Set<string>,
): Promise<FoundTransition | 'replaced' | undefined> {
  async function hasLeft(wasChosen: boolean): Promise<boolean> {
    const { url, surfaces, loops } = await pageStateOf(session);
    const isGone = (await ask(session, 'viewState')) !== 'shown';
    if (url !== inside.url) return isGone || surfaces < inside.surfaces;
    // A view also goes when "Restart" makes a new one, and a panel when it is closed.
    const hasStopped = view === 'canvas' ? surfaces < inside.surfaces : !!outside || loops < inside.loops;
    return isGone && (hasStopped || wasChosen);
  }
  const leaves = (wasChosen = false) => waitUntil(session, CHANGE_MS, () => hasLeft(wasChosen));
  const isRouted = inside.surveys[0]?.listens.some((type) => /^(popstate|hashchange)$/.test(type));

  function likely(choices: Choice[]): Choice[] {
    const homeward = choices.filter(({ link }) => link?.href && link.href === outside?.url);
    return [...homeward, ...fewOfEach(saying(choices, EXIT_WORDS), TRIES_IN_LIST)];
  }
  function all(offered: Choice[], path: Choice[]): Choice[] {
    // With no page around the game and no router, what a canvas draws leads nowhere but through the game.
    const choices = outside || isRouted ? offered : offered.filter(({ link }) => link);
    const menus = path.length === 0 && (outside || isRouted) ? [keyChoice('Escape')] : [];
    const rest = fewOfEach(
      choices.filter(({ link }) => link?.href !== inside.url),
      TRIES_IN_LIST,
    );
    return [...likely(choices), ...menus, ...saying(choices, PAUSE_WORDS), ...rest];
  }
  const search = async (order: typeof all) =>
    explore(context, session, { order, rejected, isReached: (path) => leaves(isMenuItem(path)) });

  // The browser's Back button comes after the page's own, and before clicks at a venture.
  const canGoBack = outside && inside.historyLength > outside.historyLength && !rejected.has('back');
  let { path, sawPageLoad } = await search(canGoBack ? likely : all);
  if (!path && canGoBack) {
    await session.call('goBack');
    if (await leaves()) return { transition: 'back', wasChosen: false };
    ({ path, sawPageLoad } = await search(all));
  }
  if (path) return { transition: stepsOf(path), wasChosen: isMenuItem(path) };
  return sawPageLoad ? 'replaced' : undefined;
}

/** Finds what brings up a game, and where `inside` is given, the one that was on show there. The session is then in it. */
export async function findEntry(
  context: GatherContext,
  session: Session,
  mounted?: Mounted,
  wasChosen = false,
): Promise<Transition | undefined> {
  const before = await pageStateOf(session);
  const inside = mounted?.inside;
  await session.call('markOutside');
  async function enters(isChosen: boolean): Promise<boolean> {
    if (!(await hasEntered(session, before, isChosen))) return false;
    if (!inside) return true;
    return (await pageStateOf(session)).url === inside.url && (await ask(session, 'findView')) === mounted.view;
  }
  const search = async (order: (choices: Choice[], path: Choice[]) => Choice[]) => {
    const isReached = (path: Choice[]) => enters(isMenuItem(path) && wasChosen);
    const { path } = await explore(context, session, { order, isReached });
    return path && stepsOf(path);
  };

  // A dropdown shows the name of the game that is chosen, and a link has its address.
  const shownTexts = new Set(inside?.surveys[0]?.text.split('\n').map((line) => line.trim()));
  const namesIt = ({ step, link }: Choice): boolean => {
    if (step.kind === 'select')
      return !!inside?.links.some(({ selector, chosen }) => selector === step.at && chosen === step.option);
    return link?.href
      ? link.href === inside?.url && link.href !== before.url
      : shownTexts.has(link?.name ?? '') && !!link?.name;
  };
  const leadsElsewhere = ({ step, link }: Choice): boolean =>
    !!inside && (step.kind === 'select' || (!!link?.href && !link.href.endsWith('#')));

  if (inside && before.url !== inside.url) {
    const linked = await search((choices) => choices.filter((choice) => choice.link?.href === inside.url));
    if (linked) return linked;
    if (before.historyLength > inside.historyLength) {
      await session.call('goBack');
      if (await enters(false)) return 'back';
    }
  }
  return search((choices, path) => {
    const named = choices
      .filter(namesIt)
      .sort((a, b) => Number(b.step.kind === 'select') - Number(a.step.kind === 'select'));
    // Any other item of a dropdown is another game.
    if (wasChosen && path.length > 0) return named;
    const others = choices.filter((choice) => !leadsElsewhere(choice) && (inside || choice.link));
    const anchors = others.filter(({ link }) => link?.href);
    return [
      ...named,
      ...fewOfEach([...new Set([...anchors, ...saying(others, ENTRY_WORDS), ...others])], TRIES_IN_LIST),
    ];
  });
}
