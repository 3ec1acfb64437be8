import type { Motion } from '../model/track.ts';
import { groupBy } from './group-by.ts';
import { type Leg, legsOf } from './legs.ts';
import { sum, weightedMedian } from './statistics.ts';
import { type Warp, warpOf } from './warp.ts';

/** A leg of the baseline, timed against the same leg in another run. */
export interface Pace extends Warp {
  leg: Leg;
  counterpart: Leg;
}

export interface LookPace {
  look: string;
  /** The other run's speed over the baseline's. */
  ratio: number;
  /** As a share of the ratio. */
  error: number;
  /** How much of the baseline's motion it rests on. */
  durationMs: number;
  lengthPx: number;
}

/** Starting a second apart is as unlike as starting this far apart. */
const PX_PER_SECOND_APART = 20;
/** One thing in two runs may show different animation frames, and so have two looks. */
const SAME_PLACE_PX = 6;
/** Legs that begin this close together begin in the same state. */
export const SAME_START_PX = 24;
const TRIES = 2;

export const startGap = (a: Leg, b: Leg): number =>
  Math.hypot((a.xs[0] as number) - (b.xs[0] as number), (a.ys[0] as number) - (b.ys[0] as number));
const isSameSize = ({ track: a }: Leg, { track: b }: Leg): boolean =>
  Math.abs(a.width + a.height - b.width - b.height) <= 0.3 * (a.width + a.height);

/** Finds a leg's counterpart among another run's: the same look, setting out from the same place at the same time. */
export function paceOf(leg: Leg, others: Leg[]): Pace | undefined {
  const candidates = others
    .filter(
      (other) =>
        other.isTurn === leg.isTurn &&
        (other.track.look === leg.track.look ||
          (!leg.isTurn && startGap(leg, other) < SAME_PLACE_PX && isSameSize(leg, other))),
    )
    .map((other) => {
      const apartMs = Math.abs((other.timesMs[0] as number) - (leg.timesMs[0] as number));
      return {
        other,
        unlikeness:
          startGap(leg, other) +
          (apartMs / 1000) * PX_PER_SECOND_APART +
          (other.track.look === leg.track.look ? 0 : SAME_PLACE_PX),
      };
    })
    .sort((a, b) => a.unlikeness - b.unlikeness)
    .slice(0, TRIES);
  const timed = (other: Leg, fromOwnStarts: boolean): Pace[] => {
    const warp = warpOf(leg, other, fromOwnStarts);
    return warp ? [{ ...warp, leg, counterpart: other }] : [];
  };
  for (const { other } of candidates) {
    const [inPlace] = timed(other, false);
    if (!inPlace) continue;
    // A thing that speeds up from a place a little further on passes each mark at another speed. That is no fault.
    const [fromStart] = startGap(leg, other) > 1 ? timed(other, true) : [];
    const isFairer =
      fromStart &&
      fromStart.durationMs > inPlace.durationMs / 2 &&
      Math.abs(Math.log(fromStart.ratio)) < Math.abs(Math.log(inPlace.ratio)) - inPlace.error;
    return isFairer ? fromStart : inPlace;
  }
  return candidates.flatMap(({ other }) => timed(other, true))[0];
}

/** The ratio that most of the measured motion has. */
export const commonRatio = (warps: Pick<Warp, 'ratio' | 'durationMs'>[]): number =>
  weightedMedian(warps.map(({ ratio, durationMs }) => ({ value: ratio, weight: durationMs })));

/** How much faster each look moves in another run of the same play. Looks that went other ways are left out. */
export function compareMotion(baseline: Motion, other: Motion): LookPace[] {
  const others = legsOf(other);
  const paces = legsOf(baseline).flatMap((leg) => paceOf(leg, others) ?? []);
  return [...groupBy(paces, ({ leg }) => leg.track.look)].map(([look, own]) => ({
    look,
    ratio: commonRatio(own),
    error: Math.min(...own.map(({ error }) => error)),
    durationMs: sum(own.map(({ durationMs }) => durationMs)),
    lengthPx: Math.max(...own.map(({ lengthPx }) => lengthPx)),
  }));
}
