import type { Session } from '../../browser/session.ts';
import type { PageState } from '../../model/calls/resources.ts';
import type { MountSearch, MountSteps, Transition } from '../../model/recordings/mount-search.ts';
import { formatSteps } from '../../model/step-text.ts';
import type { GatherContext } from '../gatherer.ts';
import { waitUntil } from '../observe.ts';
import { type FoundTransition, findExit, type Mounted } from './find-transitions.ts';
import { tryGivenUnmount } from './given-unmount.ts';
import { Mounter } from './mounter.ts';
import { ask, pageStateOf, screenOf } from './page-state.ts';
import { CHANGE_MS, go } from './transition.ts';
import { isUnmounted, readSigns } from './unmount.ts';

/** With `rejected`, another exit may do better, on a fresh page. */
export type TripOutcome = MountSearch & { rejected?: string };

export interface ExitSearch {
  context: GatherContext;
  session: Session;
  /** The exits of earlier outcomes. */
  rejected: Set<string>;
}

export interface Trip {
  outside?: PageState;
  /** The obstacle when there is no exit. */
  noExit: MountSearch['obstacle'];
  /** Mounts the game again, and says how. */
  reenter(mounted: Mounted, exit: FoundTransition): Promise<Omit<MountSteps, 'unmount'> | undefined>;
}

const textOf = (transition: Transition): string => (Array.isArray(transition) ? formatSteps(transition) : transition);

async function takeExit({ context, session, rejected }: ExitSearch, mounted: Mounted) {
  const given = context.settings.unmount ?? (mounted.inside.hook.unmount ? 'hook' : undefined);
  if (!given) return findExit(context, session, mounted, rejected);
  if (given === 'hook') await go(session, given, 'unmount').then(() => session.advance(CHANGE_MS));
  else {
    const signs = await tryGivenUnmount(context, session, { mount: [], unmount: given });
    if (signs === 'absent') await session.perform(given);
    else if (typeof signs === 'string') return signs;
    await session.call('watch', true);
  }
  return { transition: given, wasChosen: given !== 'hook' && given.at(-1)?.kind === 'select', isGiven: true } as const;
}

/** Whether the mount did more than let a loop go on, as closing a help screen would. */
const hasAcquired = async (session: Session): Promise<boolean> =>
  (await session.call('countResources'))
    .flat()
    .some(({ kind, recent }) => recent > 0 && !/loop|interval|timeout|sound|node/.test(kind));

/** From a mounted game: out, in and out again. The second time shows that the exit, and not the end of a round, did it. */
export async function roundTrip(search: ExitSearch, { outside, noExit, reenter }: Trip): Promise<TripOutcome> {
  const { context, session } = search;
  const { documents } = session;
  const mounted = { view: await ask(session, 'findView'), inside: await screenOf(session), outside };
  const exit = await takeExit(search, mounted);
  if (session.documents !== documents) return { obstacle: 'replaced' };
  if (typeof exit !== 'object')
    return { obstacle: exit === 'replaced' && !outside && !context.settings.unmount ? noExit : (exit ?? noExit) };

  const isGiven = 'isGiven' in exit;
  const rejected = isGiven ? undefined : textOf(exit.transition);
  const [left, view] = await Promise.all([pageStateOf(session), ask(session, 'viewState')]);
  const hasMoved = left.url !== mounted.inside.url;
  await session.call('beginRound', 1);
  const entry = await reenter(mounted, exit);
  if (!entry) {
    const isSure = isGiven || hasMoved || (view === 'removed' && left.surfaces < mounted.inside.surfaces);
    return { obstacle: isSure ? 'no-way-in' : noExit, rejected };
  }
  const isScreenOfGame = !isGiven && !outside && view === 'hidden' && !hasMoved && !exit.wasChosen;
  if (isScreenOfGame && !(await hasAcquired(session))) return { obstacle: noExit, rejected };

  const showsGame = left.surfaces > 0 && (exit.wasChosen || (hasMoved && left.url !== outside?.url));
  const steps: MountSteps = { ...entry, unmount: exit.transition, swapsGame: exit.wasChosen || showsGame || undefined };
  if (steps.unmount === 'hook') return { passage: steps };
  await new Mounter(context, session, steps, { start: [], controls: [] }).start();
  if (isGiven) {
    const signs = await tryGivenUnmount(context, session, steps);
    return { passage: { ...steps, signs: typeof signs === 'object' ? signs : undefined } };
  }
  await ask(session, 'findView');
  const { url } = await pageStateOf(session);
  const expected = {
    ...steps,
    signs: { viewGone: true, url: hasMoved ? left.url : undefined, exitGone: false, entryShown: false },
  };
  const blocked = await go(session, steps.unmount, 'unmount');
  if (blocked || !(await waitUntil(session, CHANGE_MS, () => isUnmounted(session, expected, true)))) {
    return { obstacle: noExit, rejected };
  }
  await session.advance(CHANGE_MS);
  // An exit to a page with no game keeps another game's leaks out of this one's.
  return {
    passage: { ...steps, signs: await readSigns(session, steps, url) },
    rejected: showsGame ? rejected : undefined,
  };
}
