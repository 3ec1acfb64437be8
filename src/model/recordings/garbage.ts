import type { Hotspot } from '../profile.ts';

/** Empty when there was no running game. */
export interface Garbage {
  /** At 60 Hz. */
  frames: number;
  /** Allocated on the JavaScript heap by the game's code and its engines, collected or not. */
  bytes: number;
  /** Each garbage collection that the profiler saw. */
  pausesMs: number[];
  hotspots: Hotspot[];
}
