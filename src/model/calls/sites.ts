/** The global through which instrumented code reaches its hooks. */
export const HOOKS = '__loopAudit';

/** What one site in the game's code did at one rate. A run is a frame or a timer's turn in which it ran at all. */
export interface Tally {
  site: number;
  rateHz: number;
  /** How many frames were tallied at that rate. */
  frames: number;
  calls: number;
  runs: number;
  /** The runs that came just one frame after the last. */
  unbroken: number;
  /** How many hooks had run before it in its frame. */
  order: number;
  /** The outermost call that it ran in, or itself. */
  root: number;
  /** Of its numbers other than 0: how many, the sum of their logarithms, and the largest. */
  values: number;
  logSum: number;
  largest: number;
  /** The runs in which it had such a number, and those of them in which it had had one in the frame before, or a few frames before. */
  valuedRuns: number;
  flowing: number;
  skipping: number;
  /** The sum of its first number in each run, and the time that those runs stood for. */
  passed: number;
  passedMs: number;
  /** The runs in which what it adds to had changed since the last, and those in which it had by just that step. */
  varied: number;
  fed: number;
  /**
   * The runs that had a number just after a frame of quite another length had. In how many it was the same, in how many it
   * went with the length, and in how many what it adds to changed by as much in both, apart from what went with the length.
   */
  uneven: number;
  steady: number;
  timed: number;
  followed: number;
  /** How often a test was true, and how often it was not as the time before. */
  trues: number;
  flips: number;
  /** It calls a method of the browser's. */
  isNative: boolean;
}

export const emptyTally = (site: number, rateHz: number): Tally => ({
  frames: 0,
  calls: 0,
  runs: 0,
  unbroken: 0,
  order: 0,
  values: 0,
  logSum: 0,
  largest: 0,
  valuedRuns: 0,
  flowing: 0,
  skipping: 0,
  passed: 0,
  passedMs: 0,
  varied: 0,
  fed: 0,
  uneven: 0,
  steady: 0,
  timed: 0,
  followed: 0,
  trues: 0,
  flips: 0,
  site,
  rateHz,
  root: site,
  isNative: false,
});

/** A change to one site, made while the game runs. */
export type Remedy = { site: number } & (
  | /** It acts as often as at the reference rate. In between, a test gives `idle`. */
  { how: 'pace'; idle?: boolean }
  /** Its number is the time since it last ran, and no longer what it `was`: a constant, less than that time, or more by a limiter's remainder. */
  | { how: 'retime'; perMs: number; was: 'constant' | 'less' | 'more' }
  /** A test gives `value` so often, evenly. */
  | { how: 'limit'; value: boolean; perMs: number }
  | { how: 'clamp'; most: number }
);

export interface SiteCalls {
  /** Replaces the remedies, and begins new tallies. Nothing is tallied before the first call. */
  setRemedies(remedies: Remedy[], referenceHz: number): void;
  tallies(): Tally[];
}
