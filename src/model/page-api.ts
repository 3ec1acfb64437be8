import type { CostCalls } from './calls/cost.ts';
import type { KeyInput } from './calls/keys.ts';
import type { LiveCalls } from './calls/live.ts';
import type { ResourceCalls } from './calls/resources.ts';
import type { SceneCalls } from './calls/scene.ts';
import type { SiteCalls } from './calls/sites.ts';
import type { SoundCalls } from './calls/sound.ts';

/** The page's runtime is `globalThis[Symbol.for(PAGE_KEY)]`. */
export const PAGE_KEY = 'loop-audit';
/** While `globalThis[Symbol.for(WRITES_HELD_KEY)]` is true, that frame or worker sends no socket message. */
export const WRITES_HELD_KEY = 'loop-audit:writes-held';
/** The URL that the runtime has in stacks and profiles. */
export const RUNTIME_URL = 'loop-audit:runtime';

/** The clock's reading while a page's scripts load: no real page runs them at time 0. */
export const FIRST_READING_MS = 100;
export const FIRST_STAMPS_MS = { early: FIRST_READING_MS - 6, zero: 0 };

/** The lengths of an uneven display's frames. With two alone, a fixed step of their mean length would run once in each. */
export const UNEVEN_BEATS = { cycle: [1, 3, 1, 5], mean: 2.5 };

/** Fixed for the life of a document. */
export interface PageOptions {
  rateHz: number;
  seed: number;
  /** The date when the clock reads 0. */
  epochMs: number;
  /** Draws reach the screen in every frame, not only for a picture. */
  paint: boolean;
  /** Canvas and WebGL calls are watched. Off, the page pays for the clock alone. */
  probes: boolean;
  /** Keeps a registry of the resources that the game acquires. */
  resources: boolean;
  /** The game's code is instrumented. */
  hooks?: boolean;
  /** A person plays: sound is heard, and the inputs are reported. */
  live?: boolean;
  /** Records what is drawn from the document's first moment. */
  watching: boolean;
  /** The first frame's stamp: after the scripts' clock readings, before them (as Chromium often has it), or exactly 0. */
  firstStamp: 'late' | 'early' | 'zero';
}

/** `chrome`: no frames, timers once a second. `firefox`: a frame a second too. `blurred`: visible, with no focus. */
export type Visibility = 'visible' | 'blurred' | 'chrome' | 'firefox';

export interface PageError {
  message: string;
  stack: string;
  /** Game time of the first and the last, since the document loaded. */
  firstMs: number;
  lastMs: number;
  count: number;
  /** The SDK member whose made-up answer led to it. Such an error is not held against the game. */
  standIn?: string;
}

export interface ClockCalls {
  /** Changes the display. Another `jitterSeed` gives its frames another phase and jitter. An uneven one drops frames. */
  setRate(rateHz: number, jitterSeed: number, isUneven?: boolean): void;
  reseed(seed: number): void;
  /** Fires the events of that change, in the browser's order. */
  setVisibility(visibility: Visibility): void;
  /** Lets time pass with nothing run and no event, as a long task does. */
  hitch(durationMs: number): void;
  /** From now on, socket messages and links to other sites go nowhere. */
  blockWrites(writesToo: boolean): void;
  /** Empties the document's storage, and keeps the game from saving anything as it is closed. */
  forget(): void;
  setPaint(paint: boolean): void;
  errors(): PageError[];
  /** Game time as the document counts it, which errors and sounds are stamped with. */
  now(): number;
  /** The game's timers and frame callbacks that have yet to run. `generation` counts the callbacks that led to one. */
  scheduled(): { kind: string; generation: number; stack: string }[];
}

/** What every frame and worker answers. Arguments and results are plain data. */
export interface PageCalls extends ClockCalls, SceneCalls, SoundCalls, ResourceCalls, CostCalls, SiteCalls, LiveCalls {}

/** What the page does by itself at a time within an advance. At a key that `needsBrowser` it stops. */
export type TimedAction = { atMs: number } & (
  | { key: KeyInput; needsBrowser?: boolean }
  | { call: keyof PageCalls; args: unknown[] }
);

/** How a stretch of game time went. */
export interface Advance {
  elapsedMs: number;
  frames: number;
  /** How many of the timed actions were done. */
  done: number;
  /** The next is due, and is a key that the browser must send. */
  isKeyDue: boolean;
  /** The game read back a canvas whose draws were being dropped. */
  readBack: boolean;
}

export interface PageApi {
  advance(durationMs: number, maxFrames: number, actions?: TimedAction[]): Promise<Advance>;
  /** Ends the advance that is under way, because something has begun to load. */
  interrupt(): void;
  /** The answers of this document and all below it, as a JSON array. */
  call<Name extends keyof PageCalls>(name: Name, args: Parameters<PageCalls[Name]>): Promise<string>;
  /** Functions whose closures may hold the game's state. Only the debugger can open them. */
  closures(): unknown[];
  /** Takes what the debugger found in them: scope lists and bound objects. */
  addRoots(...roots: unknown[]): void;
}
