import type { Change } from '../result.ts';
import type { SourceSite } from '../source.ts';

/** What is wrong with a statement. */
export type Flaw =
  'step' | 'count' | 'decay' | 'ease' | 'test' | 'call' | 'time' | 'remainder' | 'limiter' | 'unclamped';

export interface Statement extends Change {
  flaw: Flaw;
  /** The variable that holds the frame's time there, if one does. */
  delta?: string;
  /** What it changes, where that has a name outside its function. */
  variable?: string;
}

/** The statements behind a fault. They are proven if it showed without a change to them and went with one. */
export interface Blame {
  statements: Statement[];
  isProven: boolean;
  /** Where there is no statement to change for certain, the one that most likely takes part. */
  likely?: SourceSite;
}
