import type { Motion, Track } from './track.ts';

/** Steps in a millisecond, a pixel and a radian. */
export const TIME_GRAIN = 10;
const PLACE_GRAIN = 100;
const ANGLE_GRAIN = 1000;
/** A number is written five bits to a character, in two ranges that JSON does not escape. */
const LAST_DIGIT = 35;
const OTHER_DIGIT = 93;

/** A track on its way out of the page. The protocol's cost is by the character, and steady motion needs four a point. */
export interface PackedTrack extends Omit<Track, 'timesMs' | 'xs' | 'ys' | 'angles'> {
  /** Time, x, y and angle of each point in turn, each as the steps by which it is off the course of the last two. */
  points: string;
}

export interface PackedMotion extends Omit<Motion, 'tracks'> {
  tracks: PackedTrack[];
}

/** The last value of each column, and then its last change. */
const newCourse = (): Float64Array => new Float64Array(8);

function keepCourse(course: Float64Array, column: number, off: number): number {
  course[column + 4] = (course[column + 4] as number) + off;
  course[column] = (course[column] as number) + (course[column + 4] as number);
  return course[column];
}

/** Writes a track's points as character codes. */
export class PointWriter {
  readonly codes: number[] = [];
  readonly #course = newCourse();
  count = 0;

  /** Of the last point, in steps. */
  get time(): number {
    return this.#course[0] as number;
  }

  add(time: number, x: number, y: number, angle: number): void {
    this.count++;
    this.#write(0, time);
    this.#write(1, x * PLACE_GRAIN);
    this.#write(2, y * PLACE_GRAIN);
    this.#write(3, angle * ANGLE_GRAIN);
  }

  #write(column: number, steps: number): void {
    const course = this.#course;
    const off = (Math.round(steps) - (course[column] as number) - (course[column + 4] as number)) | 0;
    keepCourse(course, column, off);
    // The sign goes in the lowest bit.
    let rest = (off << 1) ^ (off >> 31);
    for (; rest >>> 5 > 0; rest >>>= 5) this.codes.push(OTHER_DIGIT + (rest & 31));
    this.codes.push(LAST_DIGIT + rest);
  }
}

export function unpackTrack({ points, ...rest }: PackedTrack): Track {
  const track: Track = { ...rest, timesMs: [], xs: [], ys: [], angles: [] };
  const course = newCourse();
  let at = 0;
  function read(column: number): number {
    let bits = 0;
    let shift = 0;
    let code = points.charCodeAt(at++);
    for (; code >= OTHER_DIGIT; code = points.charCodeAt(at++), shift += 5) bits |= (code - OTHER_DIGIT) << shift;
    bits |= (code - LAST_DIGIT) << shift;
    return keepCourse(course, column, (bits >>> 1) ^ -(bits & 1));
  }
  while (at < points.length) {
    track.timesMs.push(read(0) / TIME_GRAIN);
    track.xs.push(read(1) / PLACE_GRAIN);
    track.ys.push(read(2) / PLACE_GRAIN);
    track.angles.push(read(3) / ANGLE_GRAIN);
  }
  return track;
}
