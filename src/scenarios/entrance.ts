import type { Session } from '../browser/session.ts';
import type { Premises } from '../model/calls/ledger.ts';
import type { Entrance, Way } from '../model/recordings/entrance.ts';
import { type Step, selectorOf } from '../model/step.ts';
import { formatSteps } from '../model/step-text.ts';
import { attempt } from './attempt.ts';
import { findWayIn, findWayOut, hasEntered, linksFrom, waysBackTo } from './lifecycle/find-ways.ts';
import { ask, land, premisesOf } from './lifecycle/premises.ts';
import { go } from './lifecycle/ways.ts';
import { isShown } from './observe.ts';
import type { Scenario, Studio } from './scenario.ts';

/** What is left of the start steps once the game is mounted. They may begin with the mount steps, or follow them. */
function stepsAfter(mount: Way, start: Step[]): Step[] {
  if (!Array.isArray(mount)) return start;
  const at = start.findIndex(
    (_, index) => formatSteps(start.slice(index, index + mount.length)) === formatSteps(mount),
  );
  return at < 0 ? start : start.slice(at + mount.length);
}

async function startsInside(session: Session, landing: Premises, mount: Way, unmount?: Way): Promise<boolean> {
  const isRunning = landing.stages > 0 && landing.loops > 0;
  const [wayIn, wayOut] = [mount, unmount].map((way) => (Array.isArray(way) ? selectorOf(way[0]) : undefined));
  if (!wayIn || wayIn === wayOut) return isRunning;
  return !(await isShown(session, wayIn)) && (wayOut ? await isShown(session, wayOut) : isRunning);
}

/** The way out that the user or the page gave, which is then taken; else one that is found. */
async function leave(studio: Studio, session: Session, outside?: Premises): ReturnType<typeof findWayOut> {
  const given = studio.settings.unmount ?? ((await premisesOf(session)).hook.unmount ? 'hook' : undefined);
  if (!given) return findWayOut(session, outside);
  const { documents } = session;
  await go(session, given, 'unmount');
  await session.advance(500);
  return session.documents === documents ? given : 'replaced';
}

async function withGivenWayIn(
  studio: Studio,
  session: Session,
  landing: Premises,
  mount: Way,
  start: Step[],
): Promise<Entrance> {
  const given = studio.settings.unmount ?? (landing.hook.unmount ? 'hook' : undefined);
  const inside = await startsInside(session, landing, mount, given);
  const known = { approach: [], mount, start: stepsAfter(mount, start), startsInside: inside };
  if (given) return { passage: { ...known, unmount: given } };

  const { documents } = session;
  if (inside) await ask(session, 'findStage');
  else {
    await session.call('markScenery');
    await go(session, mount, 'mount');
    await hasEntered(session, landing);
  }
  if (session.documents !== documents) return { obstacle: 'replaced' };
  await attempt(() => session.perform(known.start));
  const unmount = await leave(studio, session, inside ? undefined : landing);
  if (unmount === 'replaced') return { obstacle: 'replaced' };
  return unmount ? { passage: { ...known, unmount } } : { obstacle: 'no-way-out' };
}

/** The page opens on the game, as a game's own route in a single-page app does. */
async function fromInside(studio: Studio, session: Session, start: Step[]): Promise<Entrance> {
  const inside = await premisesOf(session);
  const unmount = await leave(studio, session);
  if (!unmount || unmount === 'replaced') return { obstacle: studio.settings.unmount ? 'replaced' : 'one-game' };
  const mount = await findWayIn(session, waysBackTo(inside, await premisesOf(session)));
  return mount ? { passage: { approach: [], mount, start, unmount, startsInside: true } } : { obstacle: 'no-way-in' };
}

/** The session is in a game that the last of the `before` steps brought up. */
async function fromOutside(
  studio: Studio,
  session: Session,
  outside: Premises,
  before: Step[],
  start: Step[],
): Promise<Entrance> {
  await attempt(() => session.perform(start));
  const unmount = await leave(studio, session, outside);
  // Many one-page games make their canvas when Play is pressed and never part with it.
  if (!unmount || unmount === 'replaced') return { obstacle: unmount ?? 'one-game' };
  // The way out may lead further back than the last step came from.
  const tails = before.flatMap((step, index) => (step.kind === 'wait' ? [] : [before.slice(index)])).reverse();
  const mount = await findWayIn(session, tails);
  if (!mount) return { obstacle: 'no-way-in' };
  return { passage: { approach: before.slice(0, -mount.length), mount, start, unmount, startsInside: false } };
}

/** Retraces the steps to gameplay, looking for the one that mounts the game. */
async function discover(studio: Studio, session: Session, landing: Premises, start: Step[]): Promise<Entrance> {
  const { documents } = session;
  for (const [index, step] of start.entries()) {
    const isPress = step.kind === 'click' || step.kind === 'key';
    const outside = isPress ? await premisesOf(session) : undefined;
    const stepDocuments = session.documents;
    if (outside) await session.call('markScenery');
    if (await attempt(() => session.perform([step]))) break;
    if (outside && (await hasEntered(session, outside)) && session.documents === stepDocuments) {
      return fromOutside(studio, session, outside, start.slice(0, index + 1), start.slice(index + 1));
    }
  }
  if (session.documents !== documents) return { obstacle: 'replaced' };
  await session.call('markScenery', true);
  const stage = await ask(session, 'findStage');
  if (stage === 'canvas' || (stage && (await premisesOf(session)).loops > 0) || studio.settings.unmount) {
    return fromInside(studio, session, start);
  }
  const mount = await findWayIn(session, linksFrom(landing));
  return mount ? fromOutside(studio, session, landing, mount, []) : { obstacle: 'one-game' };
}

export const recordEntrance: Scenario<'entrance'> = async (studio) => {
  const { start } = await studio.need('gameplay');
  return studio.open({ ledger: true }, async (session) => {
    await land(studio, session);
    const landing = await premisesOf(session);
    const mount = studio.settings.mount ?? (landing.hook.mount ? 'hook' : undefined);
    if (mount) return withGivenWayIn(studio, session, landing, mount, start);
    const mayLeave = landing.doors.length > 0 || studio.settings.unmount || landing.stages === 0;
    return mayLeave ? discover(studio, session, landing, start) : { obstacle: 'one-game' };
  });
};
