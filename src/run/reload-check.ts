import { AuditError } from '../model/errors.ts';
import { addressOf } from '../model/withheld.ts';
import type { Studio } from '../scenarios/scenario.ts';

/** A reload every half second leaves no round to play. The shortest rounds of real games last over a second. */
const MAX_RELOADS = 5;
const WATCH_MS = 3000;
const SLICE_MS = 250;

/** Throws if the page, or a frame of it, reloads again and again when it is left alone. */
export function refuseEndlessReloads(studio: Studio): Promise<void> {
  return studio.play({ probes: false }, async (session) => {
    const earlier = session.traffic.requests.length;
    for (let watchedMs = 0; watchedMs < WATCH_MS; watchedMs += SLICE_MS) {
      await session.advance(SLICE_MS);
      const pages = session.traffic.requests
        .slice(earlier)
        .filter(({ type, outcome }) => type === 'Document' && outcome === 'loaded')
        .map(({ url }) => addressOf(url));
      if (pages.some((page) => pages.filter((other) => other === page).length > MAX_RELOADS)) {
        throw new AuditError(
          'hang',
          'The page reloads again and again, so no play could be measured. Look for a reload or a redirect in its loop.',
        );
      }
    }
  });
}
