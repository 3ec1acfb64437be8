import type { Spot } from '../../analysis/blame/fixes.ts';
import type { Remedy } from '../../model/calls/sites.ts';

/** One site in the script that ran and in the author's file, so that the same edit can be made in both. */
export interface SpotPair {
  served: Spot;
  source: Spot;
}

/** What a patch may be made of. The `loop` has no remedy: it is held to the reference rate as a whole. */
export interface Repair extends SpotPair {
  grounds: 'proven' | 'suspect' | 'loop';
  remedy?: Remedy;
}
