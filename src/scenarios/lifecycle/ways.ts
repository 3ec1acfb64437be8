import type { Session } from '../../browser/session.ts';
import type { HookName, LedgerCalls, Premises } from '../../model/calls/ledger.ts';
import { AuditError } from '../../model/errors.ts';
import type { Way } from '../../model/recordings/entrance.ts';
import type { Step } from '../../model/step.ts';
import type { Studio } from '../scenario.ts';

const LANDING_MS = 500;
const POLL_MS = 50;
const HOOK_LIMIT_MS = 15_000;

/** Calls the ledger and gives the top document's answer. */
export async function ask<Name extends 'lookAround' | 'findStage' | 'stageGone' | 'hookPending'>(
  session: Session,
  name: Name,
): Promise<ReturnType<LedgerCalls[Name]>> {
  const [answer] = await session.call(name as 'lookAround');
  return answer as ReturnType<LedgerCalls[Name]>;
}

export const lookAround = (session: Session): Promise<Premises> => ask(session, 'lookAround');

/** Lets a freshly loaded page start up. */
export async function land(studio: Studio, session: Session): Promise<void> {
  await studio.enter(session);
  await session.advance(LANDING_MS);
}

export const click = (selector: string): Step[] => [{ kind: 'click', at: selector }];

export const selectorOf = (step: Step | undefined): string | undefined =>
  step?.kind === 'click' && typeof step.at === 'string' ? step.at : undefined;

export const isShown = async (session: Session, selector: string): Promise<boolean> =>
  (await session.call('find', selector)).some((place) => place !== null && place !== 'invalid');

/** Lets game time pass until the answer is truthy, or the limit is reached. */
export async function waitUntil<T>(session: Session, limitMs: number, check: () => Promise<T>): Promise<T> {
  for (let waitedMs = 0, stepMs = POLL_MS; ; waitedMs += stepMs, stepMs *= 1.5) {
    const answer = await check();
    if (answer || waitedMs >= limitMs) return answer;
    await session.advance(stepMs);
  }
}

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

const isStepError = (error: unknown): error is AuditError => error instanceof AuditError && error.code === 'step';

/** Why the steps could not be done; undefined when they could. */
export async function attempt(steps: () => Promise<unknown>): Promise<string | undefined> {
  try {
    await steps();
    return undefined;
  } catch (error) {
    if (isStepError(error)) return error.message;
    throw error;
  }
}
