import type { Tally } from '../../model/calls/sites.ts';

/** A site that ran in fewer frames than this has no known rate. */
const MIN_RUNS = 20;
/** Its calls fit the absence to within this share, which one-off work on return does only by chance. */
const FITS = 0.25;
/** A loop that only counts the frames that were missed has fewer sites than a step of the world. */
const MIN_SITES = 5;
/** What only draws the first frames back stands for less play than this. */
const LEAST_MADE_UP_MS = 150;

/**
 * Whether the game's statements ran as often in the first frames back as they would have in the whole absence. Behind a
 * clamp some do, because more happened in the time that was made up, but more of them fall short.
 */
export function makesUpTime(usual: Tally[], back: Tally[], awayMs: number): boolean {
  const later = new Map(back.map((tally) => [tally.site, tally]));
  const shares = usual.flatMap(({ site, calls, runs, frames, rateHz }) => {
    const now = later.get(site);
    const missedCalls = (calls * rateHz * awayMs) / (1000 * frames);
    // What goes on while hidden, as a game or its music on a timer, runs at least once a second.
    return runs >= MIN_RUNS && now && now.runs < awayMs / 1000 ? now.calls / missedCalls : [];
  });
  const fitting = shares.filter((share) => Math.abs(share - 1) <= FITS);
  const clamped = shares.filter((share) => share * awayMs > LEAST_MADE_UP_MS && share < 1 - FITS);
  return fitting.length >= MIN_SITES && fitting.length > clamped.length;
}
