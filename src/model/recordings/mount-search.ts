import type { Step } from '../step.ts';

/** Into or out of a game: the player's steps, the page's `window.loopAudit` hook, or the browser's Back button. */
export type Transition = Step[] | 'hook' | 'back';

/** What showed that the first unmount had happened. Every later one must show it too. */
export interface UnmountSigns {
  /** The game's view was removed or hidden. */
  viewGone: boolean;
  /** The address outside the game, where it is another than inside. */
  url?: string;
  /** What the unmount steps click last was no longer on show. */
  exitGone: boolean;
  /** Something that the mount steps click was on show. */
  entryShown: boolean;
}

/** How a game is mounted and unmounted within one document. */
export interface MountSteps {
  /** Done once, from a fresh load to where `mount` begins. */
  approach: Step[];
  mount: Transition;
  /** From the mounted game to the first moment of play. */
  start: Step[];
  unmount: Transition;
  /** The game is mounted once the approach is done. */
  startsInside: boolean;
  /** Absent for a hook, which is taken at its word. */
  signs?: UnmountSigns;
  /** Unmounting this game may mount another, as a dropdown of games does. */
  swapsGame?: boolean;
}

export interface MountSearch {
  passage?: MountSteps;
  /**
   * Why there is none. `one-game`: the page holds one game for its whole life. `replaced`: going in or out loads
   * another document. `no-way-out`, `no-way-in`: one direction is known and the other was not found. `still-mounted`:
   * the user's unmount steps did nothing.
   */
  obstacle?: 'one-game' | 'replaced' | 'no-way-out' | 'no-way-in' | 'still-mounted';
}
