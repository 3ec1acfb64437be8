import type { Rates, Round } from '../../model/recordings/format-1.ts';
import type { Fault } from '../../model/result.ts';
import type { Row } from './exhibits.ts';

/** What all of the audit's findings are made from. */
export interface Evidence {
  rates: Rates;
  first: Round;
  steered: string[];
  engines: string[];
  thresholds: { fail: number; warn: number };
}

export interface Measured {
  /** Over the reference run's, by rate. It lacks the rates at which too little was timed. */
  speed: Map<number, number>;
  /** If `speed` is off, a finding says why. */
  isAccountedFor: boolean;
  /** Something was timed at every rate, though perhaps not the entity that `speed` is of. */
  isTimedThroughout: boolean;
  faults: Fault[];
  rows: Row[];
}

export const offBy = (ratio: number): number => Math.abs(ratio - 1);
