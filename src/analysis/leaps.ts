import type { Track } from '../model/track.ts';

/** The first and last steps have one neighbour to go by, so they must be larger to count as leaps. */
const LEAP_PX = { inside: 12, atEnd: 48 };
/** A step this many times those around it is a wrap or a respawn. */
const LEAP_RATIO = 5;

export function isLeap(stepPx: number, beforePx = Infinity, afterPx = Infinity): boolean {
  const [lesserPx, greaterPx] = [Math.min(beforePx, afterPx), Math.max(beforePx, afterPx)];
  if (greaterPx === Infinity) return stepPx > Math.max(LEAP_PX.atEnd, LEAP_RATIO * lesserPx);
  return stepPx > Math.max(LEAP_PX.inside, LEAP_RATIO * Math.max(lesserPx, greaterPx / 2));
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
