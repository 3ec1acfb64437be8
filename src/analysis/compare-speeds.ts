import type { Point } from '../model/step.ts';
import type { Motion } from '../model/track.ts';
import { groupBy } from './group-by.ts';
import { type Segment, segmentsOf } from './segments.ts';
import { type SpeedRatio, speedRatioOf } from './speed-ratio.ts';
import { sum, weightedMedian } from './statistics.ts';

/** A segment of the reference run, timed against the same segment in another run. */
export interface SegmentSpeed extends SpeedRatio {
  segment: Segment;
  counterpart: Segment;
}

export interface LookSpeed {
  look: string;
  /** The other run's speed over the reference run's. */
  ratio: number;
  /** As a share of the ratio. */
  error: number;
  /** How much of the reference run's motion it rests on. */
  durationMs: number;
  lengthPx: number;
}

/** Starting a second apart is as unlike as starting this far apart. */
const PX_PER_SECOND_APART = 20;
/** One entity in two runs may show different animation frames, and so have two looks. */
const SAME_PLACE_PX = 6;
/** Segments that begin this close together begin in the same state. */
export const SAME_START_PX = 24;
const TRIES = 2;

const startShift = (from: Segment, to: Segment): Point => ({
  x: (to.xs[0] as number) - (from.xs[0] as number),
  y: (to.ys[0] as number) - (from.ys[0] as number),
});

export function startGap(a: Segment, b: Segment): number {
  const { x, y } = startShift(a, b);
  return Math.hypot(x, y);
}

/** A segment that begins in flight is first seen up to a step further on, which is no shift of its way. */
function sidewaysShift(segment: Segment, other: Segment): Point | undefined {
  const { x, y } = startShift(segment, other);
  const [dx, dy] = [segment.xs, segment.ys].map(([first = 0, second = 0]) => second - first) as [number, number];
  const steps = (x * dx + y * dy) / (dx * dx + dy * dy);
  return Math.abs(steps) <= 1 ? { x: x - steps * dx, y: y - steps * dy } : undefined;
}

/** Of two ways to lay one segment on another, the second if it clearly finds less difference over enough of it. */
const fairer = (first: SegmentSpeed, second: SegmentSpeed | undefined): SegmentSpeed =>
  second &&
  second.durationMs > first.durationMs / 2 &&
  Math.abs(Math.log(second.ratio)) < Math.abs(Math.log(first.ratio)) - first.error
    ? second
    : first;

const isSameSize = ({ track: a }: Segment, { track: b }: Segment): boolean =>
  Math.abs(a.width + a.height - b.width - b.height) <= 0.3 * (a.width + a.height);

/** Finds a segment's counterpart among another run's: the same look, setting out from the same place at the same time. */
export function speedOfSegment(segment: Segment, others: Segment[]): SegmentSpeed | undefined {
  const candidates = others
    .filter(
      (other) =>
        other.isTurn === segment.isTurn &&
        (other.track.look === segment.track.look ||
          (!segment.isTurn && startGap(segment, other) < SAME_PLACE_PX && isSameSize(segment, other))),
    )
    .map((other) => {
      const apartMs = Math.abs((other.timesMs[0] as number) - (segment.timesMs[0] as number));
      return {
        other,
        unlikeness:
          startGap(segment, other) +
          (apartMs / 1000) * PX_PER_SECOND_APART +
          (other.track.look === segment.track.look ? 0 : SAME_PLACE_PX),
      };
    })
    .sort((a, b) => a.unlikeness - b.unlikeness)
    .slice(0, TRIES);
  const timed = (other: Segment, shift?: Point): SegmentSpeed | undefined => {
    const timing = speedRatioOf(segment, other, shift);
    return timing && { ...timing, segment, counterpart: other };
  };
  for (const { other } of candidates) {
    const inPlace = timed(other);
    // An entity that speeds up from a place a little further on passes each mark at another speed. That is no fault.
    if (inPlace)
      return fairer(inPlace, startGap(segment, other) > 1 ? timed(other, startShift(segment, other)) : undefined);
  }
  for (const { other } of candidates) {
    const fromStart = timed(other, startShift(segment, other));
    const sideways = sidewaysShift(segment, other);
    if (fromStart) return fairer(fromStart, sideways && timed(other, sideways));
  }
  return undefined;
}

/** The ratio that most of the measured motion has. */
export const commonRatio = (timings: Pick<SpeedRatio, 'ratio' | 'durationMs'>[]): number =>
  weightedMedian(timings.map(({ ratio, durationMs }) => ({ value: ratio, weight: durationMs })));

/** How much faster each look moves in another run of the same play. Looks that went other ways are left out. */
export function compareMotion(baseline: Motion, other: Motion): LookSpeed[] {
  const others = segmentsOf(other);
  const paces = segmentsOf(baseline).flatMap((segment) => speedOfSegment(segment, others) ?? []);
  return [...groupBy(paces, ({ segment }) => segment.track.look)].map(([look, own]) => ({
    look,
    ratio: commonRatio(own),
    error: Math.min(...own.map(({ error }) => error)),
    durationMs: sum(own.map(({ durationMs }) => durationMs)),
    lengthPx: Math.max(...own.map(({ lengthPx }) => lengthPx)),
  }));
}
