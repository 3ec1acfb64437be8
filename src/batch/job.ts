import type { Format } from '../config/options.ts';
import { AuditError } from '../model/errors.ts';
import type { Result } from '../model/result.ts';
import type { Settings } from '../model/settings.ts';
import type { Baseline } from '../run/baseline/baseline.ts';
import type { RecordOptions } from '../run/record/record-options.ts';

/** One game of a batch. Plain data, so that it can cross to another process or machine. */
export interface BatchJob {
  target: string;
  /** Its folder's name, unique in the batch. */
  name: string;
  /** Its name in the list. */
  title?: string;
  settings: Settings;
  baseline?: Baseline;
  formats: Format[];
}

/** How this machine runs games. */
export type Machine = Pick<RecordOptions, 'browserPath' | 'sandbox' | 'parallelSessions' | 'credentials'>;

/** What a job's process is sent. */
export interface Order {
  job: BatchJob;
  /** Where the game is on this machine, which on a worker is not `job.target`. */
  source: string;
  folder: string;
  machine: Machine;
}

export type Reply = { result: Result } | { problem: string; isOutput: boolean; unsaved?: Result };

/** A game was audited, but its files could not be written. */
export class UnsavedError extends AuditError {
  readonly result: Result;

  constructor(message: string, result: Result) {
    super('output', message);
    this.result = result;
  }
}

/** Audits a game and writes its reports into `folder`. `key` is the same when an interrupted batch asks again. */
export type Runner = (job: BatchJob, folder: string, key: string, signal: AbortSignal) => Promise<Result>;
