import type { Session } from '../browser/session.ts';
import { AuditError } from '../model/errors.ts';
import { addressOf } from '../model/withheld.ts';

/** A reload every half second leaves no round to play. The shortest rounds of real games last over a second. */
const MAX_RELOADS = 5;
export const RELOAD_WINDOW_MS = 3000;

/**
 * Returns a check that throws if the page, or a frame of it, has been reloading again and again since now. Each of the
 * `inputs` to come may cause one reload.
 */
export function watchReloads(session: Session, inputs = 0): () => void {
  const [earlier, startMs] = [session.traffic.requests.length, session.nowMs];
  return () => {
    const most = inputs + MAX_RELOADS * Math.max(1, (session.nowMs - startMs) / RELOAD_WINDOW_MS);
    const pages = session.traffic.requests
      .slice(earlier)
      .filter(({ type, outcome }) => type === 'Document' && outcome === 'loaded')
      .map(({ url }) => addressOf(url));
    if (pages.some((page) => pages.filter((other) => other === page).length > most)) {
      throw new AuditError(
        'reloads',
        'The page reloads again and again, so no play could be measured. Look for a reload or a redirect in its loop.',
      );
    }
  };
}
