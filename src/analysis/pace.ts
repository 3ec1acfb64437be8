import type { Point } from '../model/step.ts';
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

const startShift = (from: Leg, to: Leg): Point => ({
  x: (to.xs[0] as number) - (from.xs[0] as number),
  y: (to.ys[0] as number) - (from.ys[0] as number),
});

export function startGap(a: Leg, b: Leg): number {
  const { x, y } = startShift(a, b);
  return Math.hypot(x, y);
}

/** A leg that begins in flight is first seen up to a step further on, which is no shift of its way. */
function sidewaysShift(leg: Leg, other: Leg): Point | undefined {
  const { x, y } = startShift(leg, other);
  const [dx, dy] = [leg.xs, leg.ys].map(([first = 0, second = 0]) => second - first) as [number, number];
  const steps = (x * dx + y * dy) / (dx * dx + dy * dy);
  return Math.abs(steps) <= 1 ? { x: x - steps * dx, y: y - steps * dy } : undefined;
}

/** Of two ways to lay one leg on another, the second if it clearly finds less difference over enough of it. */
const fairer = (first: Pace, second: Pace | undefined): Pace =>
  second &&
  second.durationMs > first.durationMs / 2 &&
  Math.abs(Math.log(second.ratio)) < Math.abs(Math.log(first.ratio)) - first.error
    ? second
    : first;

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
  const timed = (other: Leg, shift?: Point): Pace | undefined => {
    const warp = warpOf(leg, other, shift);
    return warp && { ...warp, leg, counterpart: other };
  };
  for (const { other } of candidates) {
    const inPlace = timed(other);
    // A thing that speeds up from a place a little further on passes each mark at another speed. That is no fault.
    if (inPlace) return fairer(inPlace, startGap(leg, other) > 1 ? timed(other, startShift(leg, other)) : undefined);
  }
  for (const { other } of candidates) {
    const fromStart = timed(other, startShift(leg, other));
    const sideways = sidewaysShift(leg, other);
    if (fromStart) return fairer(fromStart, sideways && timed(other, sideways));
  }
  return undefined;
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
