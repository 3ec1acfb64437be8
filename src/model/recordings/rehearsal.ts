import type { Script, Step } from '../step.ts';
import type { GameState } from './gameplay.ts';

/** A part of what the driver did, with the state that the game was in. */
export interface Stretch {
  /** One after the other, or else a script. */
  steps: Step[];
  script?: Script;
  /** Game time since play began. */
  fromMs: number;
  toMs: number;
  state: GameState;
}

/** Some seconds of play at 60 Hz, for loads with no probes to repeat. Empty when there was no running game. */
export interface Rehearsal {
  stretches: Stretch[];
}
