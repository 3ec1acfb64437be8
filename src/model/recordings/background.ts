import type { SourceSite } from '../source.ts';

export interface HeardSound {
  label: string;
  source?: SourceSite;
  /** Time since the tab was hidden. */
  heardMs: number[];
}

/** The player's speed in px/s along its heading, with a key held as the tab was hidden and let go elsewhere. */
export interface HeldKey {
  keys: string[];
  look: string;
  held: number;
  afterReturn: number;
  /** Once the game was sent the `keyup` that a browser never sends. */
  afterRelease: number;
  listener?: SourceSite;
}

export interface Background {
  /** Absent when gameplay was not reached. */
  hidden?: {
    durationMs: number;
    sounds: HeardSound[];
    /** Music that the hiding silenced, when nothing was audible again in the play that followed. */
    lost: Omit<HeardSound, 'heardMs'>[];
    /** What moved while hidden. */
    moved: string[];
    callbacksPerSecond: number;
    busiest?: SourceSite;
    key?: HeldKey;
    /** How many endless sounds played before some more returns, and after each. It names the newest. */
    music?: Omit<HeardSound, 'heardMs'> & { counts: number[] };
  };
}
