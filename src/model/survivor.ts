import type { CallFrame } from './source.ts';

/** The mean distance between samples. It misses a leak of 2 kB in one round of 50; half of it doubles the cost. */
export const SAMPLE_BYTES = 512;

/** A sampled allocation that is still alive. */
export interface Survivor {
  id: number;
  /** What it stands for, with the allocations around it that were not sampled. */
  bytes: number;
  /** Innermost frame first. */
  stack: CallFrame[];
}
