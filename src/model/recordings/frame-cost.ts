import type { Hotspot } from '../profile.ts';

/** Empty when there was no running game. */
export interface FrameCost {
  /** Script time of each frame on this machine, in the busiest thread. */
  scriptMs: number[];
  drawCalls: number[];
  /** How many times faster than the reference machine this one ran the benchmark. */
  machineSpeed: number;
  hotspots: Hotspot[];
}
