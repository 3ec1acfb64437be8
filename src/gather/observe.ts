import type { Session } from '../browser/session.ts';
import type { PageError } from '../model/page-api.ts';
import { likeliestSite, type SourceSite } from '../model/source.ts';
import type { GatherContext } from './gatherer.ts';

const POLL_MS = 50;

/** What every frame and worker has thrown so far. */
export const allErrorsOf = async (session: Session): Promise<PageError[]> => (await session.call('errors')).flat();

/** The game's own: those that a stand-in SDK caused are left out. */
export const errorsOf = async (session: Session): Promise<PageError[]> =>
  (await allErrorsOf(session)).filter(({ standIn }) => !standIn);

/** Where the game, or else its engine, listens for keys going down. */
export async function keyListenerOf(context: GatherContext, session: Session): Promise<SourceSite | undefined> {
  const sites = await Promise.all((await session.call('keyListeners')).flat().map(context.locate));
  return likeliestSite(sites);
}

/** Lets game time pass until the answer is truthy, or the limit is reached. */
export async function waitUntil<T>(session: Session, limitMs: number, check: () => Promise<T>): Promise<T> {
  for (let waitedMs = 0, stepMs = POLL_MS; ; waitedMs += stepMs, stepMs *= 1.5) {
    const answer = await check();
    if (answer || waitedMs >= limitMs) return answer;
    await session.advance(stepMs);
  }
}
