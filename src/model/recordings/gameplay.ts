import type { Replayed } from '../play-recording.ts';
import type { Point, Step } from '../step.ts';
import type { Track } from '../track.ts';
import type { Outline } from './pictures.ts';

export type GameState = 'loading' | 'menu' | 'playing' | 'paused' | 'over';

export type Input =
  | { kind: 'hold'; keys: string[]; opposite: string[] }
  | { kind: 'tap'; step: Step }
  | { kind: 'pointer'; from: Point; to: Point }
  /** Made in turn, each with time for what follows it: drags, a finger that stays down, the moves on a board. */
  | { kind: 'gesture'; steps: Step[] };

/** An input that the game answers. Its looks are those of the entity that it steers or fires; `look` is empty if there is none. */
export type Control = Input &
  Pick<Track, 'look' | 'otherLooks'> & {
    /** Games also use it to begin a new round, so long play leaves it alone. */
    mayRestart?: boolean;
  };

/** A screen that the driver came to. */
export interface ReachedScreen {
  /** From a fresh load to this screen. */
  steps: Step[];
  /** In `--start` form. */
  tried: string[];
  picture?: string;
}

/** One of the user's steps that could not be done. */
export interface FailedStep {
  /** Counted from 1. */
  number: number;
  step: Step;
  reason: string;
}

export interface Gameplay {
  /**
   * `playing`: a loop runs and the game is past its menus. `no-loop`: it answers input and has no loop.
   * `not-reached`: neither could be shown.
   */
  state: 'playing' | 'no-loop' | 'not-reached';
  /** From a fresh load to the first moment of play. */
  start: Step[];
  /** The page's `mount` hook is called before the steps. */
  mounts: boolean;
  /** The steps were found, not given. */
  found: boolean;
  /** Best first. It may be empty while `playing`: entities move, but no input was seen to act. */
  controls: Control[];
  /** How many inputs that may be controls the time limit left untried. */
  untried?: number;
  /** How many were left untried because the round was lost, and no way to start another was found. */
  unreached?: number;
  /** Leads from game over back to play, where one was found. */
  restart?: Step[];
  /** How soon the first round ended under the driver's play, if it did. */
  roundMs?: number;
  /** What the screen showed during play, by which a screen that is not play can be told. */
  features?: string[];
  /** Entities travel with no input. */
  hasTraffic?: boolean;
  /** Where play was not reached: the screens that were. */
  screens?: ReachedScreen[];
  /** The search for play was ended by the time limit. */
  ranOutOfTime?: boolean;
  failedStep?: FailedStep;
  /** Where a recording leads in. */
  replayed?: Replayed;
  /** The most entities that were drawn at once. */
  entities: number;
  title: string;
  /** The engines and libraries seen, for advice: `Phaser`, `PixiJS`, `three.js`, `React`. */
  engines: string[];
  screenshot?: string;
  /** Where entities are in it. */
  outlines?: Outline[];
  /** The real time that the screenshot took. */
  screenshotMs: number;
  /** The real time that a frame took while it was watched. */
  frameMs: number;
}
