import type { Box } from '../exhibit.ts';
import type { Viewport } from '../viewport.ts';

/** Where an entity is in a screenshot. */
export interface Outline extends Box {
  /** Every look that it is known by. */
  looks: string[];
  hasNotMoved?: boolean;
}

/** A screenshot of the whole viewport. Among the outlines of one look, the most telling comes first. */
export interface Still {
  image: string;
  outlines: Outline[];
}

/** The same moments of play on several displays, from one state. */
export interface Film {
  input: string;
  timesMs: number[];
  viewport?: Viewport;
  /** `boxes` follow the entity that differs, and are null while it is out of view. */
  lanes: { rateHz: number; pictures: string[]; boxes?: (Box | null)[] }[];
}
