import { sum } from '../../analysis/statistics.ts';
import type { Session } from '../../browser/session.ts';
import type { MountSteps, UnmountSigns } from '../../model/recordings/mount-search.ts';
import type { GatherContext } from '../gatherer.ts';
import { waitUntil } from '../observe.ts';
import { Dialogs } from './dialogs.ts';
import { ask, pageStateOf, reachOf, screenOf } from './page-state.ts';
import { CHANGE_MS, go, targetsOf } from './transition.ts';
import { readSigns } from './unmount.ts';

const GLANCE_MS = 200;

/** What an unmount changes even where the game's canvas stays on show. */
async function activityOf(session: Session) {
  const { drawsMs, tracks } = await session.watch(() => session.advance(GLANCE_MS));
  const holdings = (await session.call('countResources'))
    .flat()
    .filter(({ kind }) => !/node|timeout|buffer/.test(kind));
  const { links } = await screenOf(session);
  return {
    levels: [Math.sign(drawsMs.length), Math.sign(tracks.length), sum(holdings.map(({ count }) => count))],
    links: links.map(({ text }) => text.replace(/\d/g, '')).join('\n'),
  };
}

/**
 * Does the unmount steps that the user gave, past any dialog, and notes what shows that they worked. `absent`: one of
 * their elements never appeared.
 */
export async function tryGivenUnmount(
  context: GatherContext,
  session: Session,
  steps: Pick<MountSteps, 'mount' | 'unmount'>,
): Promise<UnmountSigns | 'replaced' | 'absent' | 'still-mounted'> {
  const { documents } = session;
  const { url } = await pageStateOf(session);
  const hasView = !!(await ask(session, 'findView'));
  let signs: UnmountSigns | undefined;
  let blocked: string | undefined;

  async function isGone(): Promise<boolean> {
    const now = await readSigns(session, steps, url);
    signs = { ...now, viewGone: hasView && now.viewGone };
    return session.documents !== documents || signs.viewGone || !!signs.url;
  }
  async function unmounts(isPatient = false): Promise<boolean> {
    const before = await activityOf(session);
    blocked = await go(session, steps.unmount, 'unmount', { isPatient });
    if (blocked) return false;
    await waitUntil(session, 3 * CHANGE_MS, isGone);
    // The address may change well before the view goes.
    await session.advance(CHANGE_MS);
    if (await isGone()) return true;
    const exit = targetsOf(steps.unmount).at(-1);
    // A dialog that asks "Are you sure?" may stop the game too.
    if (exit && hasView && (await reachOf(session, exit)) === 'covered') return false;
    const after = await activityOf(session);
    return after.links !== before.links || after.levels.some((level, index) => level < (before.levels[index] ?? 0));
  }

  if (!(await unmounts(true))) {
    const exit = blocked ?? targetsOf(steps.unmount).at(-1);
    const reach = exit && (await reachOf(session, exit));
    if (blocked && reach === 'absent') return 'absent';
    if (reach === 'clear') return 'still-mounted';
    // With no dialog to be seen, another button that happens to leave does not make these steps right.
    let wereSteps = true;
    async function isPast(): Promise<boolean> {
      if (!(await isGone())) return unmounts();
      wereSteps = reach === 'covered';
      return true;
    }
    const dialogs = new Dialogs(session, context.settings.viewport);
    if (!(await dialogs.dismissUntil(isPast)) || !wereSteps) return 'still-mounted';
  }
  return session.documents !== documents || !signs ? 'replaced' : signs;
}
