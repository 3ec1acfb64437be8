import type { Session } from '../../browser/session.ts';
import type { Link } from '../../model/calls/ledger.ts';
import { screenOf } from './page-state.ts';

/** For restart.ts alone. */
export const premisesOf = async (session: Session): Promise<{ doors: Link[] }> => ({
  doors: (await screenOf(session)).links,
});
