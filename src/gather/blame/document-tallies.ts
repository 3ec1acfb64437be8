import type { Session } from '../../browser/session.ts';
import type { Tally } from '../../model/calls/sites.ts';

export const talliesIn = async (session: Session): Promise<Tally[]> => (await session.call('tallies')).flat();

/** The latest tallies of each document that was played. A new load or document begins its own. */
export class DocumentTallies {
  readonly #bySession = new Map<Session, Tally[][]>();

  get all(): Tally[] {
    return [...this.#bySession.values()].flat(2);
  }

  async read(session: Session): Promise<void> {
    const byDocument = this.#bySession.get(session) ?? [];
    this.#bySession.set(session, byDocument);
    const tallies = await talliesIn(session);
    byDocument[session.documents] = tallies;
  }
}
