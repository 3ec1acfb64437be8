import type { Point } from '../place.ts';
import type { SourceSite } from '../source.ts';
import type { Gauge, Motion, Track } from '../track.ts';
import type { Blame, Statement } from './blame.ts';
import type { Film, Still } from './pictures.ts';

/** As shares. Gameplay that differs between rates by more than `fail` fails, and anything over `warn` warns. */
export const DIFFERENCE_LIMITS = { fail: 0.1, warn: 0.05 };

/** A window is this many cells of a sample. Engines smooth dt over some ten frames, so its first cells are not timed. */
export const WINDOW = { cellMs: 47, cells: 10, settlingCells: 4 };
/** An action comes after a rest, and its sample has finer cells. */
export const ACTION = { cellMs: 20, restCells: 16, watchedCells: 55 };

/** What was drawn for a while, as it was at each line of a time grid that is the same at every rate. */
export interface Sample {
  cells: number;
  entities: Entity[];
  gauges: (Pick<Gauge, 'kind' | 'look' | 'id'> & { values: number[] })[];
  /** The cell in which each entity appeared or each sound began. */
  events: { kind: 'spawn' | 'sound'; look: string; cells: number[] }[];
}

export interface Entity
  extends Pick<Track, 'id' | 'look' | 'witness' | 'width' | 'height' | 'followers' | 'spreadPx' | 'layer'> {
  /** How long it had been drawn when it was last seen. */
  ageMs: number;
  /** The grid line of its first values. */
  from: number;
  /** Each is empty if it never changes. */
  xs: number[];
  ys: number[];
  angles: number[];
}

/** Two like parts of play, one at the reference rate and one at `rateHz`. */
export interface Pair {
  referenceHz: number;
  rateHz: number;
  /** The part at `rateHz` came first. */
  isFirst: boolean;
}

/** Two windows of play with no break between them. */
export interface WindowPair extends Pair {
  sample: Sample;
  /** The direction that was held. */
  heading: Point;
}

/** One action, made twice from rest. */
export interface ActionPair extends Pair {
  /** In `--start` form. */
  action: string;
  samples: [Sample, Sample];
}

/** The pairs of one load, in order, or of several if play was lost for good. */
export interface Pairs {
  windows: WindowPair[];
  actions: ActionPair[];
  playedMs: number;
}

/** Play at one rate, with every frame seen. */
export interface FrameRun {
  rateHz: number;
  motions: Pick<Motion, 'tracks'>[];
}

/** A load that had another rate from its first frame, which a game that measures the display is right in. */
export interface BootedRun {
  rateHz: number;
  opening: Sample[];
  /** The same play some seconds after a change to the reference rate. */
  later: Sample[];
  /** The opening of a load at the reference rate, where this one's seemed to have the usual speed. */
  usual?: Sample[];
}

/** Who a drawn entity is in the game's own terms. */
export interface Identity {
  look: string;
  /** `player.pos.x` */
  name: string;
  /** The statements that move it, then those that change its other numbers. */
  statements: SourceSite[];
}

/** What went wrong after a first frame with an unusual stamp, and did not after a usual one. */
export interface StampFault {
  stamp: 'early' | 'zero';
  /** The frame's stamp, and the clock's reading before it. */
  stampMs: number;
  readingMs: number;
  error?: string;
  source?: SourceSite;
}

/** What experiments on the game's code found. */
export interface RateBlame {
  signals: (Blame & { look: string; quantity: string })[];
  /** How many statements were seen to step by frames, whether or not they were proven to matter. */
  perFrame: number;
  /** Nearly all that moves is off in the same way. */
  isThroughout: boolean;
  /** The game's own function that runs in each frame. */
  callback?: SourceSite;
}

/** Play that switches between the reference rate and others. */
export interface RateComparison {
  /** The first is the reference. */
  ratesHz: number[];
  frameRuns: FrameRun[];
  pairs: Pairs;
  /** In a fresh load with other random numbers. Made when a failure is suspected. */
  repeat?: Pairs;
  booted?: BootedRun;
  /** The actions that were made, and those that the time limit left out. */
  actions: { made: string[]; left: string[] };
  /** The share of the game's own JavaScript that had run by the end of the first load. */
  codeShare?: number;
  identities: Identity[];
  stills?: Still[];
  /** Where the busiest loop is registered. */
  loop?: SourceSite;
  blame?: RateBlame;
  /** Looked for unless a failure has been explained, or the game's logic is not in its scripts. */
  frameSteps?: FrameStep[];
}

/** A statement that goes by frames. Held to the reference rate, it changed how an entity of this look is drawn by `byMs` of play at `rateHz`. */
export interface FrameStep {
  statement: Statement;
  look: string;
  rateHz: number;
  byMs: number;
}

export interface TimedPlay extends RateComparison {
  stampFaults: StampFault[];
  film?: Film;
}
