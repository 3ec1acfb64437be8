import type { Motion, Track } from './track.ts';

/** Steps in a millisecond, a pixel and a radian. */
export const TIME_GRAIN = 10;
export const PLACE_GRAIN = 100;
export const ANGLE_GRAIN = 1000;

/** A track on its way out of the page. Small whole numbers are several times quicker to write, send and read. */
export interface PackedTrack extends Omit<Track, 'timesMs' | 'xs' | 'ys' | 'angles'> {
  /** Time, x, y and angle of each point in turn, in steps since the point before. */
  steps: number[];
}

export interface PackedMotion extends Omit<Motion, 'tracks'> {
  tracks: PackedTrack[];
}

export function unpackTrack({ steps, ...track }: PackedTrack): Track {
  function column(offset: number, grain: number): number[] {
    const values: number[] = [];
    for (let at = offset, total = 0; at < steps.length; at += 4) {
      total += steps[at] as number;
      values.push(total / grain);
    }
    return values;
  }
  return {
    ...track,
    timesMs: column(0, TIME_GRAIN),
    xs: column(1, PLACE_GRAIN),
    ys: column(2, PLACE_GRAIN),
    angles: column(3, ANGLE_GRAIN),
  };
}
