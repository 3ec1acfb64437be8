import type { CallFrame } from './source.ts';

/** The mean distance between samples. The least leak that counts gets ten a round; more would slow a game that makes garbage. */
export const SAMPLE_BYTES = 512;

/** A sampled allocation that is still alive. */
export interface Allocation {
  id: number;
  /** What it stands for, with the allocations around it that were not sampled. */
  bytes: number;
  /** Innermost frame first. */
  stack: CallFrame[];
}
