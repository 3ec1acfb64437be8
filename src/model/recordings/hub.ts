import type { Step } from '../step.ts';

export interface HubGame {
  title: string;
  /** The address once the game is open. */
  url: string;
  /** From the hub into the game. */
  open: Step[];
  /** A canvas or a loop starts there. */
  plays?: boolean;
  /** The first text of each link to it, with that link's place among the hub's. A baseline may name the game so. */
  linkTexts?: { text: string; order: number }[];
}

/** The games that the target links to, in the page's order. A page that is no hub has none. */
export interface Hub {
  games: HubGame[];
  /** The target shows a game of its own, and links to the others from there. */
  isGamePage?: boolean;
}
