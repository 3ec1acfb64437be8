import type { Step } from '../step.ts';

export interface HubGame {
  title: string;
  /** The address once the game is open. */
  url: string;
  /** From the hub into the game. */
  open: Step[];
  /** The first text of each link to it, and that link's rank among those of the same text. Baselines may name it so. */
  linkTexts?: { text: string; rank: number }[];
}

/** The games that the target links to, in the page's order. A page that is no hub has none. */
export interface Hub {
  games: HubGame[];
  /** The target shows a game of its own, and links to the others from there. */
  isGamePage?: boolean;
}
