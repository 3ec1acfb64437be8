import type { Tally } from '../../model/calls/sites.ts';
import type { Site } from '../blame/sites.ts';
import { paceOf, unitOf } from '../blame/suspects.ts';
import { isClockUnit, type Unit, unitAt, unitWithRemainder } from '../blame/units.ts';

const UNCLAMPED_SHARE = 0.8;
/** A game that is paused on return runs less than this share of what it ran before. */
const RUNNING_SHARE = 0.5;
/** A number that grew by this share of what the absence would make it took the whole absence in. */
const OVERSIZED_SHARE = 0.5;

/** A site that took an absence in. It has a `unit` if its number is a time. */
export interface Oversized<S extends Site> {
  id: number;
  site: S;
  usual: Tally;
  unit?: Unit;
  /** That time was just the length of the absence, which no other number is by chance. */
  isExact: boolean;
}

function timeIn(usual: Tally, back: Tally, awayMs: number): Pick<Oversized<Site>, 'unit' | 'isExact'> {
  // Behind a limiter, a time may be too long by a remainder in play.
  const unit = unitWithRemainder(paceOf(usual));
  const isExact = !!unit && unit === unitAt(back.largest / awayMs);
  return { unit: isExact ? unit : unitOf(usual), isExact };
}

/** The sites that hold a frame's time and were given the whole absence, and the steps that were, in the order in which they run. */
export function unclampedIn<S extends Site>(
  usual: Tally[],
  back: Tally[],
  sites: S[],
  awayMs: number,
): Record<'deltas' | 'steps', Oversized<S>[]> {
  const later = new Map(back.map((tally) => [tally.site, tally]));
  const oversized = usual
    .flatMap((tally): Oversized<S>[] => {
      const [site, other] = [sites[tally.site], later.get(tally.site)];
      return site && other && other.largest > OVERSIZED_SHARE * awayMs * paceOf(tally)
        ? [{ id: tally.site, site, usual: tally, ...timeIn(tally, other, awayMs) }]
        : [];
    })
    .sort((a, b) => a.usual.order - b.usual.order);
  return {
    deltas: oversized.filter(({ site, unit }) => unit && site.kind !== 'call'),
    steps: oversized.filter(
      ({ site, usual }) => usual.varied > 0 && (site.isStored || site.kind === 'call' || usual.fed > usual.varied / 2),
    ),
  };
}

/**
 * Whether something other than a clock took the whole absence in one step, and so did most that holds a frame's time. In a game
 * that clamps its world and lets only clouds follow the wall clock, most does not.
 */
export function isUnclamped(usual: Tally[], back: Tally[], sites: Site[], awayMs: number): boolean {
  const { deltas, steps } = unclampedIn(usual, back, sites, awayMs);
  const unclamped = new Set(deltas.filter(({ unit }) => isClockUnit(unit)).map(({ id }) => id));
  const ranAgain = new Set(back.map(({ site }) => site));
  const times = usual.filter(
    (tally) => unclamped.has(tally.site) || (isClockUnit(unitOf(tally)) && sites[tally.site]?.kind !== 'call'),
  );
  const held = times.filter(({ site }) => ranAgain.has(site));
  return (
    held.length >= RUNNING_SHARE * times.length &&
    steps.some(({ unit }) => !unit) &&
    unclamped.size > UNCLAMPED_SHARE * held.length
  );
}
