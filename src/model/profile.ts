import type { CallFrame, SourceSite } from './source.ts';

/** A call tree of time or of bytes. */
export interface ProfileNode {
  frame: CallFrame;
  self: number;
  children: ProfileNode[];
}

/** A function's part in a profile. */
export interface Hotspot {
  name: string;
  /** Of all that the game's code and its engines spent, from 0 to 1. */
  share: number;
  /** The function, or where the game calls it if it is an engine's. */
  source?: SourceSite;
}
