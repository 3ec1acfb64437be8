import type { Clickable } from './scene.ts';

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
  /** For a loop, where it was first asked for. */
  firstStack?: string;
  count: number;
  bytes: number;
  /** How many of them date from the latest mount. */
  recent: number;
}

/** A clickable element of the top document, with what it takes to click it again in a later mount. */
export interface Link {
  selector: string;
  /** Its first text. */
  text: string;
  /** What a player would call it. Of several "Play" buttons, each has its card's title. Empty when it has none. */
  name: string;
  /** Where an anchor leads: always a page of the same origin. */
  href?: string;
  /** The same for the links of one list. */
  listKey: string;
  /** It lies above the page's flow, as a dialog and its buttons do. */
  floats: boolean;
  takesText: boolean;
  /** For a `select`, the texts of its options, and that of the chosen one. */
  options?: string[];
  chosen?: string;
}

/** The top document, as far as mounting and unmounting go. */
export interface PageState {
  url: string;
  historyLength: number;
  /** The page has `loopAudit.mount` and `loopAudit.unmount`. */
  hook: { mount: boolean; unmount: boolean };
  /** How many canvases and frames are on show that are large enough for a game. */
  surfaces: number;
  loops: number;
  /** React has rendered here. */
  react: boolean;
}

/** What a game plays in: a canvas or a frame, or other elements. */
export type ViewKind = 'canvas' | 'element';

/** The round in which a dropdown of games is opened. The code that acquires something then is the page's. */
export const MENU_ROUND = -1;

export type HookName = 'mount' | 'unmount';

export interface ResourceCalls {
  /** What is acquired from now on belongs to that mount or round of play, counted from 1. */
  beginRound(round: number): void;
  /** What is acquired from now on belongs to the page around the game. */
  endRound(): void;
  /** What is alive. It is exact only after a garbage collection. */
  countResources(): Holding[];
  /** The first call saves web storage; later ones put that state back. */
  restoreStorage(): void;
  /** Calls those hooks in one task, waiting for none. */
  callHooks(names: HookName[]): void;
  /** A hook's promise has not settled. */
  hookPending(): boolean;
  pageState(): PageState;
  /** The survey's clickables, and the anchors that are covered or scrolled out of sight, as links. */
  describeLinks(clickables: Clickable[]): Link[];
  /** Another element would get a click that is aimed at this one, though its list is scrolled to it. */
  isCovered(selector: string): boolean;
  /** Remembers what is on show, for `findView` to pass over; or forgets it. */
  markOutside(forget?: boolean): void;
  /** Takes what has come on show since `markOutside` for the game's view. */
  findView(): ViewKind | undefined;
  /** What has become of that view. Where there was none, it counts as removed. */
  viewState(): 'shown' | 'hidden' | 'removed';
  /** Takes the focus off a link or a button, which Enter and Space would press. */
  unfocusLink(): void;
  goBack(): void;
  /** React components mount twice, as under Strict Mode in a development build. */
  setStrictMode(on: boolean): void;
  /** Fetches, XHRs and image decodes take that much game time. */
  delayLoads(delayMs: number): void;
}
