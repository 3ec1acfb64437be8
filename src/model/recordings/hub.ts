import type { Step } from '../step.ts';

export interface HubGame {
  title: string;
  /** The address once the game is open. */
  url: string;
  /** From the hub into the game. */
  open: Step[];
}

/** The games that the target links to, in the page's order. A page that is no hub has none. */
export interface Hub {
  games: HubGame[];
}
