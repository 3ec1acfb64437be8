import type { SourceSite } from '../source.ts';

export interface SlowRun {
  rateHz: number;
  /** Each look's speed over its speed at the baseline, and how much of its motion that rests on. */
  paces: { look: string; ratio: number; error: number; durationMs: number }[];
}

/** Frames on a device where a step costs more time than it simulates. */
export interface Overload {
  stepMs: number;
  costMs: number;
  stepsPerFrame: number[];
}

export interface SlowFrames {
  runs: SlowRun[];
  loop?: SourceSite;
  /** Absent when a late frame runs no more steps than another. */
  overload?: Overload;
}
