import type { PageError } from '../page-api.ts';
import type { SourceSite } from '../source.ts';
import type { Motion } from '../track.ts';
import type { MemorySeries } from './memory-series.ts';

/** The least heap growth that counts as a leak. It is half of the smallest leak that must be caught. */
export const LEAK_BYTES_PER_CYCLE = 5000;
/** The same inside a library. Every PixiJS 8 keeps the source of each renderer's shaders, 5 to 8 kB, and no game can prevent that. */
export const ENGINE_BYTES_PER_CYCLE = 50_000;

/** How long after a mount's start the first input comes, and how long the mount is watched. */
export const IDLE_MS = 500;
export const WATCH_MS = 1500;

/** One mount, as it played. */
export interface MountPlay {
  motion: Motion;
  /** Canvases and frames on show. */
  stages: number;
  react: boolean;
  /** It drew something, or acquired something. */
  alive: boolean;
}

export interface MountError extends Pick<PageError, 'message' | 'count'> {
  source?: SourceSite;
}

export interface Cycles {
  upkeep: MemorySeries;
  /** Each mount where `remount` was asked for, else those up to the first that was alive. */
  visits: MountPlay[];
  /** Errors that the first mount did not throw while it played, with the cycle in which each first came. */
  errors: (MountError & { cycle: number })[];
  /** How many cycles ended with the game's loop stopped, as at game over. The cycle after each was left early. */
  lostCycles?: number;
  /** The cycle that could not be completed, and why. */
  broke?: { cycle: number; reason: string };
}

export interface Mounts {
  /** Absent when the game has no mount steps, or when they replaced the document. */
  cycles?: Cycles;
}
