import { RELOAD_WINDOW_MS, watchReloads } from '../play/reloads.ts';
import type { GatherContext } from './gatherer.ts';

const SLICE_MS = 250;

/** Throws if the game reloads again and again when it is left alone in play. */
export function refuseEndlessReloads(context: GatherContext): Promise<void> {
  return context.play({ probes: false }, async (session) => {
    const check = watchReloads(session);
    for (let watchedMs = 0; watchedMs < RELOAD_WINDOW_MS; watchedMs += SLICE_MS) {
      await session.advance(SLICE_MS);
      check();
    }
  });
}
