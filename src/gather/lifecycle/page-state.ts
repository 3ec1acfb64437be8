import type { Session } from '../../browser/session.ts';
import type { Link, PageState, ResourceCalls } from '../../model/calls/resources.ts';
import type { Survey } from '../../model/calls/scene.ts';
import { isShown } from '../../play/script.ts';
import type { GatherContext } from '../gatherer.ts';

const LANDING_MS = 500;

/** Calls the resource registry and gives the top document's answer. */
export async function ask<Name extends 'pageState' | 'findView' | 'viewState' | 'hookPending'>(
  session: Session,
  name: Name,
): Promise<ReturnType<ResourceCalls[Name]>> {
  const [answer] = await session.call(name as 'pageState');
  return answer as ReturnType<ResourceCalls[Name]>;
}

export const pageStateOf = (session: Session): Promise<PageState> => ask(session, 'pageState');

/** The page's state with all that a player could click. */
export interface PageScreen extends PageState {
  links: Link[];
  /** The top document's, then those of its frames and workers. */
  surveys: Survey[];
}

export async function screenOf(session: Session): Promise<PageScreen> {
  const [state, surveys] = await Promise.all([pageStateOf(session), session.call('survey')]);
  const [links = []] = await session.call('describeLinks', surveys[0]?.clickables ?? []);
  return { ...state, links, surveys };
}

/** Whether a click would land on that element. */
export async function reachOf(session: Session, selector: string): Promise<'clear' | 'covered' | 'absent'> {
  if (!(await isShown(session, selector))) return 'absent';
  return (await session.call('isCovered', selector))[0] ? 'covered' : 'clear';
}

/** Lets a freshly loaded page start up. */
export async function land(context: GatherContext, session: Session): Promise<void> {
  await context.enter(session);
  await session.advance(LANDING_MS);
}
