import type { Session } from '../../browser/session.ts';
import type { LedgerCalls, Premises } from '../../model/calls/ledger.ts';
import type { Studio } from '../scenario.ts';

const LANDING_MS = 500;

/** Calls the ledger and gives the top document's answer. */
export async function ask<Name extends 'readPremises' | 'findStage' | 'stageGone' | 'hookPending'>(
  session: Session,
  name: Name,
): Promise<ReturnType<LedgerCalls[Name]>> {
  const [answer] = await session.call(name as 'readPremises');
  return answer as ReturnType<LedgerCalls[Name]>;
}

export const premisesOf = (session: Session): Promise<Premises> => ask(session, 'readPremises');

/** Lets a freshly loaded page start up. */
export async function land(studio: Studio, session: Session): Promise<void> {
  await studio.enter(session);
  await session.advance(LANDING_MS);
}
