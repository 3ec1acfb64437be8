import type { Session } from '../../browser/session.ts';
import type { HookName } from '../../model/calls/resources.ts';
import { AuditError } from '../../model/errors.ts';
import type { Transition } from '../../model/recordings/mount-search.ts';
import { type Step, selectorOf } from '../../model/step.ts';
import { waitUntil } from '../observe.ts';
import { ask, reachOf } from './page-state.ts';

const HOOK_LIMIT_MS = 15_000;
/** Long enough for a route's transition, a fading cover or a lazy chunk's placeholder. */
export const CHANGE_MS = 1000;
/** As long as any step waits for its element. */
const PATIENT_MS = 30_000;

export const click = (selector: string): Step[] => [{ kind: 'click', at: selector }];

/** The selectors of the elements that a transition acts on, in order. */
export const targetsOf = (transition: Transition): string[] =>
  Array.isArray(transition) ? transition.flatMap((step) => selectorOf(step) ?? []) : [];

export async function awaitHooks(session: Session, name: HookName): Promise<void> {
  if (await waitUntil(session, HOOK_LIMIT_MS, async () => !(await ask(session, 'hookPending')))) return;
  throw new AuditError('step', `The promise of window.loopAudit.${name}() did not settle. Resolve it when it is done.`);
}

async function isAnyClear(session: Session, selectors: string[]): Promise<boolean> {
  for (const selector of selectors) if ((await reachOf(session, selector)) === 'clear') return true;
  return false;
}

interface TransitionOptions {
  /** Waits long for an element to appear. */
  isPatient?: boolean;
  beforeLastStep?(): Promise<unknown>;
}

/**
 * Goes in or out, without waiting for a hook's promise. It clicks nothing that is covered, and returns the selector at
 * which it had to stop. A step is passed over when what it would have opened is open already.
 */
export async function setOff(
  session: Session,
  transition: Transition,
  direction: HookName,
  options: TransitionOptions = {},
): Promise<string | undefined> {
  if (transition === 'hook') return void (await session.call('callHooks', [direction]));
  if (transition === 'back') return void (await session.call('goBack'));
  for (const [index, step] of transition.entries()) {
    const selector = selectorOf(step);
    if (selector) {
      const reach = () => reachOf(session, selector);
      if (options.isPatient) await waitUntil(session, PATIENT_MS, async () => (await reach()) !== 'absent');
      if (!(await waitUntil(session, CHANGE_MS, async () => (await reach()) === 'clear'))) {
        if (await isAnyClear(session, targetsOf(transition.slice(index + 1)))) continue;
        return selector;
      }
    }
    if (index === transition.length - 1) await options.beforeLastStep?.();
    await session.perform([step]);
  }
  return undefined;
}

/** As `setOff`, and waits for a hook's promise. */
export async function go(
  session: Session,
  transition: Transition,
  direction: HookName,
  options: TransitionOptions = {},
): Promise<string | undefined> {
  const blocked = await setOff(session, transition, direction, options);
  if (transition === 'hook') await awaitHooks(session, direction);
  return blocked;
}
