import type { SourceSite } from '../source.ts';

/** What followed one tap. */
export interface Answer {
  /** The entity that the tap steers changed its course. */
  turned: boolean;
  /** How many more entities of that look appeared than in the same time before the tap. */
  born: number;
}

export interface Tap extends Answer {
  rateHz: number;
  /** How long the key or button was down. */
  heldMs: number;
}

/** The taps of one control, in the order in which they were made. Those in which the round was lost are left out. */
export interface TappedControl {
  /** In `--start` form. */
  name: string;
  look: string;
  taps: Tap[];
}

export interface Taps {
  controls: TappedControl[];
  playedMs: number;
  loop?: SourceSite;
}
