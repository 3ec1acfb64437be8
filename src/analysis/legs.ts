import type { Motion, Track } from '../model/track.ts';
import { extentOf, TURN_RADIUS_PX } from './path.ts';

/** An unbroken stretch of one thing's motion. A turn is laid out along x. */
export interface Leg {
  track: Track;
  isTurn: boolean;
  timesMs: number[];
  xs: number[];
  ys: number[];
}

const MIN_EXTENT_PX = 6;
/** The first and last steps have one neighbour to go by, so they must be larger to count as leaps. */
const LEAP_PX = { inside: 12, atEnd: 48 };
/** A step this many times those around it is a wrap or a respawn. */
const LEAP_RATIO = 5;

function isLeap(stepPx: number, beforePx = Infinity, afterPx = Infinity): boolean {
  const [lesserPx, greaterPx] = [Math.min(beforePx, afterPx), Math.max(beforePx, afterPx)];
  if (greaterPx === Infinity) return stepPx > Math.max(LEAP_PX.atEnd, LEAP_RATIO * lesserPx);
  return stepPx > Math.max(LEAP_PX.inside, LEAP_RATIO * Math.max(lesserPx, greaterPx / 2));
}

function split(track: Track, isTurn: boolean, xs: number[], ys: number[]): Leg[] {
  const { timesMs } = track;
  const moves = xs.flatMap((x, at) => {
    const stepPx = at > 0 ? Math.hypot(x - (xs[at - 1] as number), (ys[at] as number) - (ys[at - 1] as number)) : 0;
    return stepPx > 0 ? [{ at, stepPx }] : [];
  });
  const cuts = moves
    .filter(({ stepPx }, order) => isLeap(stepPx, moves[order - 1]?.stepPx, moves[order + 1]?.stepPx))
    .map(({ at }) => at);
  return [0, ...cuts]
    .map((from, order) => {
      const to = cuts[order];
      return { track, isTurn, timesMs: timesMs.slice(from, to), xs: xs.slice(from, to), ys: ys.slice(from, to) };
    })
    .filter((leg) => leg.timesMs.length >= 3 && extentOf(leg) >= MIN_EXTENT_PX);
}

/** Turns count only for the looks given: what else spins is decoration. */
export function legsOf({ tracks }: Motion, turning: string[] = []): Leg[] {
  return tracks.flatMap((track) => [
    ...split(track, false, track.xs, track.ys),
    ...(turning.includes(track.look)
      ? split(
          track,
          true,
          track.angles.map((angle) => angle * TURN_RADIUS_PX),
          track.angles.map(() => 0),
        )
      : []),
  ]);
}

/** The track as if it had gone on where it leapt. Scenery that wraps around would seem to turn back and forth. */
export function withoutLeaps(track: Track): Track {
  const mend = (values: number[]): number[] => {
    const steps = values.map((value, at) => value - (values[at - 1] ?? value));
    const sizeAt = (at: number): number | undefined => Math.abs(steps[at] ?? 0) || undefined;
    let [place, last] = [values[0] as number, 0];
    return steps.map((step, at) => {
      if (!isLeap(Math.abs(step), sizeAt(at - 1), sizeAt(at + 1))) last = step;
      place += last;
      return place;
    });
  };
  return { ...track, xs: mend(track.xs), ys: mend(track.ys) };
}
