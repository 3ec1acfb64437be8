import type { MemorySeries } from './memory-series.ts';

/** The least growth in play that is reported: 15 MB an hour. */
export const GROWTH_BYTES_PER_MINUTE = 250_000;

/** A heap that is level on a game-over screen says nothing of play. */
export const LEAST_PLAY = { ms: 8000, share: 0.25 };

export interface LongPlay {
  /** Game time from one sample to the next. */
  roundMs: number;
  upkeep: MemorySeries;
  /** How much of all rounds was play, and not a menu or a game-over screen. */
  playedMs?: number;
  /** Something still grew when time ran out, too early to tell whether it levels off. */
  cutShort: boolean;
  /** Where the heap still grew at the end: its size then, and after each further minute of play. */
  laterBytes?: number[];
  /** The same with a restart in each round, for a game that has a key for it. A restart can hide growth, or cause it. */
  restarting?: LongPlay;
}
