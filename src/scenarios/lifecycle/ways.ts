import type { Session } from '../../browser/session.ts';
import type { HookName } from '../../model/calls/ledger.ts';
import { AuditError } from '../../model/errors.ts';
import type { Way } from '../../model/recordings/entrance.ts';
import type { Step } from '../../model/step.ts';
import { waitUntil } from '../observe.ts';
import { ask } from './premises.ts';

const HOOK_LIMIT_MS = 15_000;

export const click = (selector: string): Step[] => [{ kind: 'click', at: selector }];

/** Goes in or out, without waiting for a hook's promise. */
export async function setOff(session: Session, way: Way, direction: HookName): Promise<void> {
  if (way === 'hook') await session.call('callHooks', [direction]);
  else if (way === 'back') await session.call('goBack');
  else await session.perform(way);
}

export async function awaitHooks(session: Session, name: HookName): Promise<void> {
  if (await waitUntil(session, HOOK_LIMIT_MS, async () => !(await ask(session, 'hookPending')))) return;
  throw new AuditError('step', `The promise of window.loopAudit.${name}() did not settle. Resolve it when it is done.`);
}

export async function go(session: Session, way: Way, direction: HookName): Promise<void> {
  await setOff(session, way, direction);
  if (way === 'hook') await awaitHooks(session, direction);
}
