import type { Step } from '../step.ts';

/** A way in or out: the player's steps, the page's `window.loopAudit` hook, or the browser's Back button. */
export type Way = Step[] | 'hook' | 'back';

/** How a game is mounted and unmounted within one document. */
export interface Passage {
  /** Done once, from a fresh load to where `mount` begins. */
  approach: Step[];
  mount: Way;
  /** From the mounted game to the first moment of play. */
  start: Step[];
  unmount: Way;
  /** The game is mounted once the approach is done. */
  startsInside: boolean;
}

export interface Entrance {
  passage?: Passage;
  /**
   * Why there is none. `one-game`: the page holds one game for its whole life. `replaced`: going in or out loads
   * another document. `no-way-out`, `no-way-in`: one way is known and the other was not found.
   */
  obstacle?: 'one-game' | 'replaced' | 'no-way-out' | 'no-way-in';
}
