// What format 1 recorded for the timing audits: the same play in a load for each rate. Nothing records these now.
import type { SourceSite } from '../source.ts';
import type { Motion } from '../track.ts';
import type { Overload } from './slow-play.ts';
import type { Answer } from './taps.ts';
import type { Identity, StampFault } from './timed-play.ts';

/** A part of the play that every run repeats. `jump` holds a tap control down from rest; `roam` is long, for counting. */
export interface Phase {
  kind: 'lead' | 'return' | 'jump' | 'gesture' | 'roam' | 'watch';
  /** In `--start` form, or in words. */
  input: string;
}

/** The same play, from the same state, on one display. */
export interface Run {
  rateHz: number;
  /** One for each phase. A run may stop before the last. */
  motions: Motion[];
  /** The first phase, at `picturesMs`. */
  pictures: string[];
}

/** Runs that share their random numbers. */
export interface Round {
  baseline: Run;
  /** The baseline rate again, a frame later, with other jitter and other random numbers: what differs here is chance. */
  control?: Run;
  others: Run[];
}

/** Pictures of a game in which nothing can be followed, to be compared as wholes. */
export interface PictureWarp {
  rateHz: number;
  /** The baseline's pictures at `picturesMs` times this ratio. */
  guesses: { ratio: number; pictures: string[] }[];
}

export interface Rates {
  phases: Phase[];
  picturesMs: number[];
  /** The first is always made. The others repeat what looked wrong in it, with other random numbers. */
  rounds: Round[];
  /** Runs that had their rate from the first frame. Made when the first round looks wrong, as a game may calibrate. */
  booted: Run[];
  /** The rates that the second round left out, played for the replay alone. */
  filmed?: Run[];
  identities: Identity[];
  /** Where the busiest loop is registered. */
  loop?: SourceSite;
  pictureWarps: PictureWarp[];
  stampFaults: StampFault[];
}

/** Taps at one rate. A run that is `alone` had a load of its own and left more time between taps. */
export interface TapRun {
  rateHz: number;
  alone: boolean;
  answers: Answer[];
  /** A tap at the baseline rate was still answered afterwards. */
  survived?: boolean;
}

export interface Taps {
  /** In `--start` form. Absent when the game has nothing to tap. */
  tap?: string;
  look?: string;
  runs: TapRun[];
  loop?: SourceSite;
}

export interface SlowRun {
  rateHz: number;
  /** Each look's speed over its speed at the baseline, and how much of its motion that rests on. */
  paces: { look: string; ratio: number; error: number; durationMs: number }[];
}

export interface SlowFrames {
  runs: SlowRun[];
  loop?: SourceSite;
  /** Absent when a late frame runs no more steps than another. */
  overload?: Overload;
}

export interface Format1Recordings {
  rates?: Rates;
  taps?: Taps;
  slowFrames?: SlowFrames;
}
