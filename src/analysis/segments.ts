import type { Motion, Track } from '../model/track.ts';
import { isLeap } from './leaps.ts';
import { extentOf, TURN_RADIUS_PX } from './path.ts';

/** An unbroken stretch of one entity's motion. A turn is laid out along x. */
export interface Segment {
  track: Track;
  isTurn: boolean;
  timesMs: number[];
  xs: number[];
  ys: number[];
}

const MIN_EXTENT_PX = 6;

function split(track: Track, isTurn: boolean, xs: number[], ys: number[]): Segment[] {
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
    .filter((segment) => segment.timesMs.length >= 3 && extentOf(segment) >= MIN_EXTENT_PX);
}

/** Turns count only for the looks given: what else spins is decoration. */
export function segmentsOf({ tracks }: Motion, turning: string[] = []): Segment[] {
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
