export type ResourceKind =
  | 'loop'
  | 'interval'
  | 'timeout'
  | 'sound'
  | 'listener'
  | 'observer'
  | 'worker'
  | 'socket'
  | 'blob-url'
  | 'audio-context'
  | 'webgl-context'
  | 'gpu-object'
  | 'node'
  | 'detached-node'
  | 'buffer'
  | 'wasm-memory';

/** Live resources of one kind that one line made. */
export interface Holding {
  kind: ResourceKind;
  /** Such as `keydown listener on window`. */
  label: string;
  /** Where they were made, as `Error.stack` text. */
  stack: string;
  count: number;
  bytes: number;
  /** How many of them date from the latest mount. */
  recent: number;
}

/** A link or a button. */
export interface Door {
  selector: string;
  text: string;
  /** For a link, where it leads: always a page of the same origin. */
  href?: string;
  /** The same for the doors of one list. */
  family: string;
}

/** The top document, as far as the ways in and out of a game go. */
export interface Premises {
  url: string;
  historyLength: number;
  /** The page has `loopAudit.mount` and `loopAudit.unmount`. */
  hook: { mount: boolean; unmount: boolean };
  doors: Door[];
  /** How many canvases and frames are on show that are large enough for a game. */
  stages: number;
  loops: number;
  /** React has rendered here. */
  react: boolean;
}

export type HookName = 'mount' | 'unmount';

export interface LedgerCalls {
  /** What is acquired from now on belongs to that mount or round of play, counted from 1. */
  beginRound(round: number): void;
  /** What is acquired from now on belongs to the page around the game. */
  endRound(): void;
  /** What is alive. It is exact only after a garbage collection. */
  census(): Holding[];
  /** The first call saves web storage; later ones put that state back. */
  restoreStorage(): void;
  /** Calls those hooks in one task, waiting for none. */
  callHooks(names: HookName[]): void;
  /** A hook's promise has not settled. */
  hookPending(): boolean;
  readPremises(): Premises;
  /** Remembers what is in the document, for `findStage` to pass over; or forgets it. */
  markScenery(forget?: boolean): void;
  /** Takes the largest thing that has appeared since `markScenery` for the game, and says what it is. */
  findStage(): 'canvas' | 'element' | undefined;
  /** The thing that `findStage` took is no longer in the document. */
  stageGone(): boolean;
  /** Takes the focus off a link or a button, which Enter and Space would press. */
  unfocusDoor(): void;
  goBack(): void;
  /** React components mount twice, as under Strict Mode in a development build. */
  setStrictMode(on: boolean): void;
  /** Fetches, XHRs and image decodes take that much game time. */
  delayLoads(delayMs: number): void;
}
