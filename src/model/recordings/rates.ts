import type { SourceSite } from '../source.ts';
import type { Motion } from '../track.ts';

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

/** Who a drawn thing is in the game's own terms. */
export interface Identity {
  look: string;
  /** `player.pos.x` */
  name: string;
  /** The statements that move it, then those that change its other numbers. */
  statements: SourceSite[];
}

/** Pictures of a game in which nothing can be followed, to be compared as wholes. */
export interface PictureWarp {
  rateHz: number;
  /** The baseline's pictures at `picturesMs` times this ratio. */
  guesses: { ratio: number; pictures: string[] }[];
}

/** What went wrong after a first frame with an unusual stamp, and did not after a usual one. */
export interface StampFault {
  stamp: 'early' | 'zero';
  /** The frame's stamp, and the clock's reading before it. */
  stampMs: number;
  readingMs: number;
  error?: string;
  source?: SourceSite;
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
