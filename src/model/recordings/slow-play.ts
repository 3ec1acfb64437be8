import type { RateComparison } from './timed-play.ts';

/** Frames on a device where a step costs more time than it simulates. */
export interface Overload {
  stepMs: number;
  costMs: number;
  stepsPerFrame: number[];
}

export interface SlowPlay extends RateComparison {
  /** Absent when a late frame runs no more steps than another. */
  overload?: Overload;
}
