import type { Shard } from '../batch/folder.ts';

export interface BatchFlags {
  concurrency?: number;
  shard?: Shard;
  queue?: string;
  merge?: boolean;
  redo?: boolean;
}
