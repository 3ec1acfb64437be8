import type { SourceSite } from '../source.ts';

/** What followed one tap. */
export interface Answer {
  /** The thing that the tap steers changed its course. */
  turned: boolean;
  /** How many more things of that look appeared than in the same time before the tap. */
  born: number;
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
