/** A frame's time is given in milliseconds, seconds or sixtieths of a second. */
export const UNITS_PER_MS = { ms: 1, seconds: 0.001, frames: 0.06 };
export type Unit = keyof typeof UNITS_PER_MS;
const UNITS = Object.keys(UNITS_PER_MS) as Unit[];

export const FRAME_MS = 1000 / 60;
/** `16` for 16.7 ms is this near. */
export const UNIT_SLACK = 0.06;

export const unitAt = (perMs: number): Unit | undefined =>
  UNITS.find((unit) => Math.abs(perMs / UNITS_PER_MS[unit] - 1) < UNIT_SLACK);

/** The unit of a time that may hold a limiter's remainder, which is less than the time itself. */
export const unitWithRemainder = (perMs: number): Unit | undefined =>
  UNITS.find((unit) => perMs > (1 - UNIT_SLACK) * UNITS_PER_MS[unit] && perMs < 2 * UNITS_PER_MS[unit]);

/** Milliseconds or seconds. A number near 1 in each frame is too common to be taken for a time by its size alone. */
export const isClockUnit = (unit: Unit | undefined): boolean => unit === 'ms' || unit === 'seconds';
