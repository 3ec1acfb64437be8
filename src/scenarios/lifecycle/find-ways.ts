import type { Session } from '../../browser/session.ts';
import type { Door, Premises } from '../../model/calls/ledger.ts';
import type { Way } from '../../model/recordings/entrance.ts';
import { keyStep, type Step, selectorOf } from '../../model/step.ts';
import { attempt } from '../attempt.ts';
import { isShown, waitUntil } from '../observe.ts';
import { ask, premisesOf } from './premises.ts';
import { click, go } from './ways.ts';

/** Long enough for a route's transition or a lazy chunk's placeholder. */
const CHANGE_MS = 1000;
const EXIT_WORDS =
  /\b(back|exit|quit|leave|close|home|hub|lobby|menu|games|arcade|unmount|stop)\b|^[←‹«⬅×✕✖xX]\W*$|^←/i;
const PAUSE_WORDS = /\b(pause|menu|options)\b|[☰⏸]/i;
const ENTRY_WORDS = /\b(play|start|open|launch|enter|mount|game)\b/i;
const MAX_TRIES = 4;
const ESCAPE: Step[] = [keyStep('Escape')];

const wordsOf = ({ text, selector }: Door): string[] => [
  text,
  selector
    .split(' > ')
    .at(-1)
    ?.replace(/[-_#.]/g, ' ') ?? '',
];
const saying = (doors: Door[], words: RegExp): Door[] =>
  doors.filter((door) => wordsOf(door).some((text) => words.test(text)));
const clicks = (doors: Door[]): Step[][] =>
  [...new Set(doors)].slice(0, MAX_TRIES).map(({ selector }) => click(selector));

/** Takes a way with the document pinned, so that a link to another page costs no load. */
async function tryWay(
  session: Session,
  way: Way,
  direction: 'mount' | 'unmount',
): Promise<'taken' | 'shut' | 'replaced'> {
  const selector = Array.isArray(way) ? selectorOf(way[0]) : undefined;
  if (selector && !(await isShown(session, selector))) return 'shut';
  let failure: string | undefined;
  const { documents } = session;
  const { endedMs } = await session.watch(async () => {
    failure = await attempt(() => go(session, way, direction));
    await session.advanceFrames(1);
  });
  if (endedMs !== undefined || session.documents !== documents) return 'replaced';
  return failure ? 'shut' : 'taken';
}

/** Whether a game has appeared since `markScenery`: a canvas, or new elements with a loop or a route of their own. */
export async function hasEntered(session: Session, before: Premises): Promise<boolean> {
  if (await waitUntil(session, CHANGE_MS, async () => (await ask(session, 'findStage')) === 'canvas')) return true;
  const { url, loops } = await premisesOf(session);
  return (url !== before.url || loops > before.loops) && (await ask(session, 'findStage')) === 'element';
}

/** The first of the ways that mounts the game. The session is then inside it. */
export async function findWayIn<W extends Way>(session: Session, ways: W[]): Promise<W | undefined> {
  for (const way of ways) {
    const before = await premisesOf(session);
    await session.call('markScenery');
    if ((await tryWay(session, way, 'mount')) === 'taken' && (await hasEntered(session, before))) return way;
  }
  return undefined;
}

/** From outside a game that was on show at `inside`: the ways that may lead back to it. */
export function waysBackTo(inside: Premises, outside: Premises): Way[] {
  const wasPushed = outside.historyLength > inside.historyLength;
  const links = outside.doors.filter(({ href }) => href === inside.url);
  const buttons = saying(outside.doors, ENTRY_WORDS).filter(({ href }) => !href);
  return [...clicks(links), ...(wasPushed ? (['back'] as const) : []), ...clicks(buttons)];
}

/** The links that lead to another address. */
export const linksFrom = ({ doors, url }: Premises): Step[][] =>
  clicks(doors.filter(({ href }) => href && href.replace(/#$/, '') !== url));

/**
 * A way that takes the game's element out of the document; the session is then outside. `outside` is the page as it was
 * before the game was entered, where there was such a time.
 */
export async function findWayOut(session: Session, outside?: Premises): Promise<Way | 'replaced' | undefined> {
  const inside = await premisesOf(session);
  const homeward = inside.doors.filter(({ href }) => href && href === outside?.url);
  const ways: Way[] = clicks([...homeward, ...saying(inside.doors, EXIT_WORDS)]);
  if (!outside) ways.push(...linksFrom(inside).slice(0, 2));
  else if (inside.historyLength > outside.historyLength) ways.push('back');
  const menus = outside ? [ESCAPE, ...clicks(saying(inside.doors, PAUSE_WORDS))] : [];

  const hasLeft = async (): Promise<boolean> => {
    if (await ask(session, 'stageGone')) return true;
    const { url, stages } = await premisesOf(session);
    return url !== inside.url && stages < inside.stages;
  };
  let replaced = false;
  const leaves = async (way: Way): Promise<boolean> => {
    const outcome = await tryWay(session, way, 'unmount');
    replaced ||= outcome === 'replaced';
    return outcome === 'taken' && waitUntil(session, CHANGE_MS, hasLeft);
  };

  for (const way of ways) if (await leaves(way)) return way;
  for (const menu of menus) {
    if (await leaves(menu)) return menu;
    const { doors } = await premisesOf(session);
    const revealed = doors.filter(({ selector }) => !inside.doors.some((door) => door.selector === selector));
    for (const exit of clicks(saying(revealed, EXIT_WORDS))) if (await leaves(exit)) return [...menu, ...exit];
  }
  return replaced ? 'replaced' : undefined;
}
