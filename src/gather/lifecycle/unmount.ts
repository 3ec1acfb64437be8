import type { Session } from '../../browser/session.ts';
import { AuditError } from '../../model/errors.ts';
import type { MountSteps, UnmountSigns } from '../../model/recordings/mount-search.ts';
import type { Step } from '../../model/step.ts';
import { isShown } from '../../play/script.ts';
import { waitUntil } from '../observe.ts';
import type { Dialogs } from './dialogs.ts';
import { ask, pageStateOf } from './page-state.ts';
import { CHANGE_MS, go, targetsOf } from './transition.ts';

export const STILL_MOUNTED =
  'The game was still mounted after its unmount steps, and no dialog in their way could be closed. Pass --unmount steps that work at any moment of play, or shorten --play.';

type Transitions = Pick<MountSteps, 'mount' | 'unmount'>;

async function isAnyShown(session: Session, selectors: string[]): Promise<boolean> {
  for (const selector of selectors) if (await isShown(session, selector)) return true;
  return false;
}

/** How the page now differs from the mounted game, which was at `insideUrl`. */
export async function readSigns(
  session: Session,
  { mount, unmount }: Transitions,
  insideUrl = '',
): Promise<UnmountSigns> {
  const [{ url }, view] = await Promise.all([pageStateOf(session), ask(session, 'viewState')]);
  const exit = targetsOf(unmount).slice(-1);
  return {
    viewGone: view !== 'shown',
    url: url === insideUrl ? undefined : url,
    exitGone: exit.length > 0 && !(await isAnyShown(session, exit)),
    entryShown: await isAnyShown(session, targetsOf(mount)),
  };
}

/** `wereDone`: the unmount steps have just been done, and each landed on its element. */
export async function isUnmounted(session: Session, steps: MountSteps, wereDone: boolean): Promise<boolean> {
  const { signs } = steps;
  if (!signs) return wereDone;
  const now = await readSigns(session, steps);
  // A game-over screen may take the view away too, but it does not bring back the page around the game.
  if (signs.entryShown && !now.entryShown) return false;
  if (signs.url && now.url === signs.url) return true;
  if (signs.viewGone) return now.viewGone && (wereDone || !signs.url);
  return wereDone && !signs.url && (now.exitGone || !signs.exitGone);
}

export interface Unmounting {
  dialogs: Dialogs;
  /** The mount to which what a dialog's buttons start belongs. */
  round: number;
  /** The steps are the user's, and may click something that takes long to appear. */
  isGiven?: boolean;
}

/** Unmounts the game, past any dialog, and makes sure of it. */
export async function unmountGame(
  session: Session,
  steps: MountSteps,
  { dialogs, round, isGiven }: Unmounting,
): Promise<void> {
  const { documents } = session;
  let blocked: string | undefined;

  async function tryOnce(isPatient: boolean): Promise<boolean> {
    await session.call('endRound');
    blocked = await go(session, steps.unmount, 'unmount', { isPatient });
    const isOut = async () => session.documents !== documents || isUnmounted(session, steps, !blocked);
    if (await waitUntil(session, blocked ? 0 : 3 * CHANGE_MS, isOut)) return true;
    await session.call('beginRound', round);
    return false;
  }
  async function tryAgain(): Promise<boolean> {
    // A dialog may have an exit of its own. Its other buttons may have made a new view.
    if (!(await isUnmounted(session, steps, false))) return ask(session, 'findView').then(() => tryOnce(false));
    await session.call('endRound');
    return true;
  }

  await ask(session, 'findView');
  if ((await tryOnce(!!isGiven && !dialogs.wereMet)) || (await dialogs.dismissUntil(tryAgain))) return;
  // Steps that never once worked may name an element that does not exist.
  if (blocked && !steps.signs && !(await isShown(session, blocked))) await session.perform(steps.unmount as Step[]);
  throw new AuditError('step', STILL_MOUNTED);
}
