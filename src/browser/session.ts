import type { CDPSession } from 'puppeteer-core';
import type { Dispatcher } from '../model/devices/device.ts';
import type { PageCalls, PageOptions } from '../model/page-api.ts';
import type { Step } from '../model/step.ts';
import type { Motion } from '../model/track.ts';
import type { Viewport } from '../model/viewport.ts';
import type { Rewrite, Traffic } from './network.ts';

export interface SessionOptions extends Partial<PageOptions> {
  /** Another page than the target's. */
  url?: string;
  viewport?: Viewport;
  /** A tab and a renderer of its own, with empty caches: for heap and load measurements. */
  fresh?: boolean;
  /** Changes the game's code. Only sessions with the same function share tabs, whose caches hold the changed scripts. */
  rewrite?: Rewrite;
  /** No other session runs meanwhile: for measurements in real time. */
  alone?: boolean;
  /** Scripts that run in every document, after the runtime and before the game. */
  scripts?: string[];
  /** The runtime is compiled whole before `prepare`, so that coverage begun there puts no counters in it. */
  precompiled?: boolean;
  /** Runs before the page loads. What it enables is its own to disable, unless the session is `fresh`. */
  prepare?(session: Session): Promise<void>;
}

/** One load of the game, with fresh storage. Game time stands still between calls. */
export interface Session {
  /** For the modules in browser/ alone. */
  readonly cdp: CDPSession;
  /** The live workers' sessions, for browser/ too. */
  readonly workers: CDPSession[];
  readonly traffic: Traffic;
  readonly viewport: Viewport;
  readonly dispatcher: Dispatcher;
  /** Game time since the first load, with what is queued. */
  readonly nowMs: number;
  /** How many documents the tab has had: more than 1 after a reload or a link. */
  readonly documents: number;
  advance(durationMs: number): Promise<void>;
  /**
   * Lets game time pass later, in one trip to the page with the keys and queued calls that follow. Any other use of the
   * session plays the queue first, but for one through `cdp`.
   */
  queueWait(durationMs: number): void;
  /** After a `queueWait`. */
  queueCall<Name extends keyof PageCalls>(name: Name, ...args: Parameters<PageCalls[Name]>): void;
  playQueue(): Promise<void>;
  advanceFrames(frames: number): Promise<void>;
  perform(steps: Step[]): Promise<void>;
  /** From now on the game's writes reach no server. The first input does this too. */
  blockWrites(): Promise<void>;
  /** Loads the page again as a player would, with its storage kept. */
  reload(): Promise<void>;
  keyDown(keys: string[]): Promise<void>;
  keyUp(keys: string[]): Promise<void>;
  /** Calls the runtime in every frame and worker. The top document's answer is the first. */
  call<Name extends keyof PageCalls>(
    name: Name,
    ...args: Parameters<PageCalls[Name]>
  ): Promise<Awaited<ReturnType<PageCalls[Name]>>[]>;
  /** Records what is drawn while `play` runs. Meanwhile a reload or a link is cancelled and ends the recording. */
  watch(play: () => Promise<void>): Promise<Motion>;
  /** Keeps recording and returns what was drawn since the last take. The session must be `watching`. */
  takeMotion(keepWatching?: boolean): Promise<Motion>;
  /** Plays `durationMs` with draws reaching the screen, and returns it as a data URL, `widthPx` wide. */
  picture(durationMs: number, widthPx: number, format?: 'png' | 'jpeg'): Promise<string>;
}
