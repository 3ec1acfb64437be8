import type { Session } from '../browser/session.ts';
import type { PageState } from '../model/calls/resources.ts';
import type { MountSearch, Transition } from '../model/recordings/mount-search.ts';
import type { Step } from '../model/step.ts';
import { formatSteps } from '../model/step-text.ts';
import { isShown } from '../play/script.ts';
import { attempt } from './attempt.ts';
import type { Gatherer } from './gatherer.ts';
import { findEntry, hasEntered } from './lifecycle/find-transitions.ts';
import { tryGivenUnmount } from './lifecycle/given-unmount.ts';
import { Mounter } from './lifecycle/mounter.ts';
import { ask, land, pageStateOf } from './lifecycle/page-state.ts';
import { type ExitSearch, roundTrip, type TripOutcome } from './lifecycle/round-trip.ts';
import { go, targetsOf } from './lifecycle/transition.ts';

/** An exit that is of no use may leave the page anywhere, so each further one costs a load. */
const MAX_LOADS = 4;

/** What is left of the start steps once the game is mounted. They may begin with the mount steps, or follow them. */
function stepsAfter(mount: Transition, start: Step[]): Step[] {
  if (!Array.isArray(mount)) return start;
  const at = start.findIndex(
    (_, index) => formatSteps(start.slice(index, index + mount.length)) === formatSteps(mount),
  );
  return at < 0 ? start : start.slice(at + mount.length);
}

async function startsInside(session: Session, landing: PageState, mount: Transition, unmount?: Transition) {
  const isRunning = landing.surfaces > 0 && landing.loops > 0;
  const [entry, exit] = [mount, unmount].map((each) =>
    Array.isArray(each) ? targetsOf(each.slice(0, 1))[0] : undefined,
  );
  if (!entry || entry === exit) return isRunning && !(Array.isArray(mount) && mount[0]?.kind === 'select');
  return !(await isShown(session, entry)) && (exit ? await isShown(session, exit) : isRunning);
}

async function mountsGame(session: Session, mount: Transition, wasChosen: boolean): Promise<boolean> {
  const before = await pageStateOf(session);
  await session.call('markOutside');
  return !(await go(session, mount, 'mount')) && hasEntered(session, before, wasChosen);
}

async function withGivenMount(
  search: ExitSearch,
  landing: PageState,
  mount: Transition,
  start: Step[],
): Promise<TripOutcome> {
  const { context, session } = search;
  const unmount = context.settings.unmount ?? (landing.hook.unmount ? 'hook' : undefined);
  const isInside = await startsInside(session, landing, mount, unmount);
  const known = { approach: [], mount, start: stepsAfter(mount, start), startsInside: isInside };
  if (unmount === 'hook') return { passage: { ...known, unmount } };

  const { documents } = session;
  const mounter = new Mounter(context, session, { ...known, unmount: unmount ?? [] }, { start, controls: [] });
  await session.call('markOutside', isInside);
  // The cycles say what is wrong with steps that cannot be done.
  if (!isInside && (await attempt(() => mounter.enter())))
    return unmount ? { passage: { ...known, unmount } } : { obstacle: 'no-way-in' };
  const hasView = isInside || (await hasEntered(session, landing, true));
  if (session.documents !== documents) return { obstacle: 'replaced' };
  if (unmount) {
    const signs = await tryGivenUnmount(context, session, { mount, unmount });
    if (signs === 'replaced' || signs === 'still-mounted') return { obstacle: signs };
    const swapsGame = unmount.at(-1)?.kind === 'select' || undefined;
    return { passage: { ...known, unmount, signs: signs === 'absent' ? undefined : signs, swapsGame } };
  }
  // The steps may choose the game that the page opens on.
  if (!hasView) await session.call('markOutside', true);
  if (isInside) await mounter.start();
  const entry = { ...known, startsInside: isInside || !hasView };
  await session.call('watch', true);
  return roundTrip(search, {
    outside: entry.startsInside ? undefined : landing,
    noExit: 'no-way-out',
    reenter: async () => ((await mountsGame(session, mount, true)) ? entry : undefined),
  });
}

/** The page opens on the game, as a game's own route in a single-page app does. */
function fromInside(search: ExitSearch, start: Step[]): Promise<TripOutcome> {
  return roundTrip(search, {
    noExit: 'one-game',
    async reenter(mounted, { wasChosen }) {
      const mount = await findEntry(search.context, search.session, mounted, wasChosen);
      return mount && { approach: [], mount, start, startsInside: true };
    },
  });
}

/** The session is in a game that the last of the `before` steps brought up. */
async function fromOutside(
  search: ExitSearch,
  outside: PageState,
  before: Step[],
  after: Step[],
): Promise<TripOutcome> {
  const { session } = search;
  await attempt(() => session.perform(after));
  const steps = [...before, ...after];
  const { length } = before;
  // The exit may lead further back than the last step came from, or only to a menu that a later step got past.
  const spans = [
    ...before.flatMap((step, index) => (step.kind === 'wait' ? [] : [[index, length]])).reverse(),
    ...after.flatMap((step, index) => (targetsOf([step]).length > 0 ? [[length + index, length + index + 1]] : [])),
  ];
  return roundTrip(search, {
    outside,
    // Many one-page games make their canvas when Play is pressed and never part with it.
    noExit: 'one-game',
    async reenter(_, { wasChosen }) {
      for (const [from, to] of spans) {
        const mount = steps.slice(from, to);
        if (!(await mountsGame(session, mount, wasChosen))) continue;
        return { approach: steps.slice(0, from), mount, start: steps.slice(to), startsInside: false };
      }
      return undefined;
    },
  });
}

/** Retraces the steps to gameplay, looking for the one that mounts the game. */
async function discover(search: ExitSearch, start: Step[]): Promise<TripOutcome> {
  const { context, session } = search;
  const { documents } = session;
  for (const [index, step] of start.entries()) {
    const outside = step.kind === 'wait' || step.kind === 'move' ? undefined : await pageStateOf(session);
    const stepDocuments = session.documents;
    if (outside) await session.call('markOutside');
    if (await attempt(() => session.perform([step]))) break;
    if (
      outside &&
      (await hasEntered(session, outside, step.kind === 'select')) &&
      session.documents === stepDocuments
    ) {
      await session.call('watch', true);
      return fromOutside(search, outside, start.slice(0, index + 1), start.slice(index + 1));
    }
  }
  if (session.documents !== documents) return { obstacle: 'replaced' };
  await session.call('watch', true);
  await session.call('markOutside', true);
  const [view, state] = await Promise.all([ask(session, 'findView'), pageStateOf(session)]);
  if (view === 'canvas' || (view && state.loops > 0) || context.settings.unmount) return fromInside(search, start);
  const mount = await findEntry(context, session);
  return Array.isArray(mount) ? fromOutside(search, state, [...start, ...mount], []) : { obstacle: 'one-game' };
}

export const searchMountSteps: Gatherer<'entrance'> = async (context) => {
  const { start } = await context.need('gameplay');
  const rejected = new Set<string>();
  const outcomes: MountSearch[] = [];
  while (outcomes.length < MAX_LOADS) {
    const { rejected: exit, ...outcome } = await context.open({ resources: true }, async (session) => {
      // An exit's text may be drawn only once, at the mount.
      await session.call('watch', false);
      await land(context, session);
      const landing = await pageStateOf(session);
      const mount = context.settings.mount ?? (landing.hook.mount ? 'hook' : undefined);
      const search = { context, session, rejected };
      return mount ? withGivenMount(search, landing, mount, start) : discover(search, start);
    });
    if (outcome.passage && !exit) return outcome;
    outcomes.push(outcome);
    if (!exit) break;
    rejected.add(exit);
  }
  const undecided = outcomes.find(({ obstacle }) => obstacle === 'no-way-in');
  return outcomes.find(({ passage: mountSteps }) => mountSteps) ?? undecided ?? outcomes.at(-1) ?? {};
};
