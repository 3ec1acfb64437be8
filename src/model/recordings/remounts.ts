import type { SourceSite } from '../source.ts';
import type { Motion } from '../track.ts';
import type { MountError, MountPlay } from './mounts.ts';

/** What came before the mount that is watched. `plain`, an ordinary mount and unmount, is the control. */
export type RemountVariant = 'plain' | 'instant' | 'strict-mode' | 'loading' | 'key-held';

export interface RemountTrial {
  upset: RemountVariant;
  /** Absent when the game could not be mounted again. */
  visit?: MountPlay;
  broke?: string;
  /** The loops and intervals that ran on after the last unmount, one entry for each. */
  loops: { label: string; source?: SourceSite }[];
  /** Where the last canvas was made that was still in the page after the last unmount. */
  canvas?: SourceSite;
  /** Where keys are listened for, in the trial that holds one. */
  keyListener?: SourceSite;
  /** From the variant on. */
  errors: MountError[];
  /** Game time from the variant's beginning. */
  events: { atMs: number; label: string }[];
}

/** The variable that keeps a drawn entity from one mount for the next. */
export interface Survivor {
  /** From that variable to the entity, such as `pool[0]`. */
  path: string;
  source?: SourceSite;
}

export interface Remounts {
  trials: RemountTrial[];
  /** Where the first mount's loop was started. */
  loop?: SourceSite;
  survivor?: Survivor;
  /**
   * A first mount on a fresh page at another time of day. What differs between it and the cycles' first mount differs by
   * chance, not by stale state. Recorded only when later mounts differ.
   */
  control?: Motion;
}
