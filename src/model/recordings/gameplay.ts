import type { Point, Step } from '../step.ts';
import type { Track } from '../track.ts';

export type Input =
  | { kind: 'hold'; keys: string[]; opposite: string[] }
  | { kind: 'tap'; step: Extract<Step, { kind: 'key' | 'click' }> }
  | { kind: 'pointer'; from: Point; to: Point };

/** An input that was seen to steer something, with that thing's looks in tracks. */
export type Control = Input & Pick<Track, 'look' | 'otherLooks'>;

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
  /** Best first. It may be empty while `playing`: things move, but no input was seen to steer them. */
  controls: Control[];
  /** Leads from game over back to play, where one was found. */
  restart?: Step[];
  /** What the search tried, in `--start` form. */
  tried: string[];
  /** The most things that were drawn at once. */
  entities: number;
  title: string;
  /** The engines and libraries seen, for advice: `Phaser`, `PixiJS`, `three.js`, `React`. */
  engines: string[];
  screenshot?: string;
  /** The real time that the screenshot took. */
  screenshotMs: number;
  /** The real time that a frame took while it was watched. */
  frameMs: number;
}
