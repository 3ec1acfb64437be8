import type { CallFrame } from './source.ts';

/** The mean distance between samples. A leak of 2 kB a round is then missed in one round of 3,000. */
export const SAMPLE_BYTES = 256;

/** A sampled allocation that is still alive. */
export interface Survivor {
  id: number;
  /** What it stands for, with the allocations around it that were not sampled. */
  bytes: number;
  /** Innermost frame first. */
  stack: CallFrame[];
}
