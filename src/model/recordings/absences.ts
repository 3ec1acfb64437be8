import type { CallFrame, SourceSite } from '../source.ts';
import type { Gauge } from '../track.ts';
import type { Blame } from './blame.ts';

/** `chrome` and `firefox` hide the tab, `blurred` takes its focus, and a `hitch` is a gap with no events. */
export type AbsenceKind = 'chrome' | 'firefox' | 'blurred' | 'hitch';

/** What became of one entity that was moving when the absence began. */
export interface Crossing {
  look: string;
  /** The player's held key moves it. */
  steered: boolean;
  fate: 'moving' | 'still' | 'gone';
  /** Its largest single move, up to the first frames back. */
  leapPx: number;
  /** The time that such a move takes at its speed. 0 for a move that is of normal size. */
  leapMs: number;
  /** The move was in the direction that it was heading. */
  ahead: boolean;
  /** For each oversized move made while away, the time that it takes at its speed. */
  awayLeapsMs: number[];
  /** Its speed just after the return over its speed before. */
  pace: number;
}

/** Code that ran more than its usual share. Times say how much normal play that much running stands for. */
export interface Surge {
  at: CallFrame;
  /** The body of a loop, in a function that itself ran no more than usual. */
  isLoop: boolean;
  usualPerSecond: number;
  awayMs: number;
  /** Beyond the usual, in the first frames back, and in the frames after those. */
  backMs: number;
  laterMs: number;
}

/** A look of which there were more after the absence. */
export interface Growth {
  look: string;
  added: number;
}

export interface Absence {
  kind: AbsenceKind;
  durationMs: number;
  /** How long the game was watched after the return. */
  afterMs: number;
  rateHz: number;
  crossings: Crossing[];
  growth: Growth[];
  /** A timer kept its full rate, as a worker's does. */
  unthrottled: boolean;
  /** Only in the run that counted calls. */
  surges?: Surge[];
}

/** How many loops there were before some quick switches away and back, and after each round of them. */
export interface Switching {
  switches: number;
  loops: number[];
  first?: SourceSite;
  /** Only when every round added loops and a round with no switch added none. */
  added?: SourceSite;
}

/** A game that stood still after an absence, showed no sign of a pause, and plays on without one. */
export interface Freeze {
  durationMs: number;
  /** In `--start` form. */
  tried: string[];
  /** The code that ran when the tab was hidden. */
  handler?: SourceSite;
}

/** The seconds after a hidden tab, in a load of its own. With a `durationMs` of 0 the tab was never hidden. */
export interface Aftermath {
  durationMs: number;
  /** Where the entities that move were in the first moment back, and how far they went in the next. */
  places: { look: string; x: number; y: number; stridePx: number; isSteered: boolean }[];
  /** The most of each look that were drawn at once. */
  peaks: { look: string; count: number; isStill: boolean }[];
  /** How each number and bar changed over the absence, and then in `changeMs` of play. */
  readouts: (Pick<Gauge, 'kind' | 'look'> & { leap: number; change: number; changeMs: number })[];
  /** The words and buttons that play had not shown. */
  prompts: string[];
  answers: boolean;
  /** Its loop is a timer, which takes a step each second while hidden. */
  runsOnTimer: boolean;
  hasLeftPage: boolean;
}

export interface Absences {
  trials: Absence[];
  /** Made where the trials leave something unexplained. */
  aftermaths?: Aftermath[];
  /** The code that ran when the tab was hidden, in a game that then answered no input. */
  hideHandler?: SourceSite;
  switching?: Switching;
  freeze?: Freeze;
  /** Where the time of an absence gets into the game, and whether the world's statements took a long one in one step, or in many at once. */
  blame?: Blame & { isUnclamped: boolean; isBacklog?: boolean };
  /** The likeliest such place without an experiment: where the loop is registered. */
  delta?: SourceSite;
  /** The loop that runs the steps owed. */
  catchUp?: SourceSite;
  /** A timer that ran while the tab was hidden. */
  timer?: SourceSite;
}

/** The time in a hidden tab after which the game's statements are watched. It is well over a clamp of one second. */
export const WATCHED_AWAY_MS = 4000;
