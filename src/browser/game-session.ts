import type { CDPSession } from 'puppeteer-core';
import { mergeMotions } from '../model/merge-motions.ts';
import type { Advance, PageCalls } from '../model/page-api.ts';
import type { Settings, Viewport } from '../model/settings.ts';
import type { Point, Step } from '../model/step.ts';
import type { Motion } from '../model/track.ts';
import { Hands } from './hands.ts';
import type { Traffic } from './network.ts';
import { performStep } from './perform.ts';
import { RUNTIME } from './runtime.ts';
import type { Session } from './session.ts';
import type { Tab } from './tab.ts';

/** Between stretches the session waits for the files that the page cannot see loading. They double while none is asked for. */
const STRETCH_MS = 1000;
const WARY_FRAMES = 2;
/** Keys that steer open no screen that has files to load. */
const mayOpenScreen = (keys: string[]): boolean => !keys.every((key) => /^(Arrow|Key[WASD]$)/.test(key));
/** A new document is told these again. */
const LASTING_CALLS = new Set(['setRate', 'seal']);
const DOCUMENT_GONE = /context was destroyed|Cannot find context|Inspected target navigated|Promise was collected/;

type Answer<Name extends keyof PageCalls> = Awaited<ReturnType<PageCalls[Name]>>;

/** What all the sessions of one game learn and spend. */
export interface Tally {
  simulatedMs: number;
  frames: number;
  /** The game reads its canvas back, so no draw may be dropped. */
  mustPaint: boolean;
}

export class GameSession implements Session {
  nowMs = 0;
  readonly #tab: Tab;
  readonly #hands: Hands;
  readonly #viewport: Viewport;
  readonly #settings: Settings;
  readonly #tally: Tally;
  readonly #lasting = new Map<string, string>();
  #toldDocument = 1;
  #heardRequests: number | undefined;
  /** The document that is known to listen for the mouse alone. */
  #mouseDocument = 0;
  #pointerAt: Point | undefined;

  constructor(tab: Tab, viewport: Viewport, settings: Settings, tally: Tally) {
    this.#tab = tab;
    this.#hands = new Hands(tab.cdp, viewport);
    this.#viewport = viewport;
    this.#settings = settings;
    this.#tally = tally;
  }

  get cdp(): CDPSession {
    return this.#tab.cdp;
  }

  get workers(): CDPSession[] {
    return [...this.#tab.workers];
  }

  get traffic(): Traffic {
    return this.#tab.traffic;
  }

  get documents(): number {
    return this.#tab.documents;
  }

  async advance(durationMs: number): Promise<void> {
    const endMs = this.nowMs + durationMs;
    let stretchMs = STRETCH_MS;
    do {
      // What an input or a loaded file asks for, it asks for within a frame. No time passes until that has come too.
      const requests = this.#tab.requests;
      const isWary = this.#heardRequests !== requests;
      this.#heardRequests = requests;
      const { length } = this.traffic.requests;
      await this.#run(Math.min(stretchMs, endMs - this.nowMs), isWary ? WARY_FRAMES : Number.MAX_SAFE_INTEGER);
      stretchMs = isWary || this.traffic.requests.length > length ? STRETCH_MS : 2 * stretchMs;
    } while (endMs - this.nowMs > 1e-6);
  }

  async advanceFrames(frames: number): Promise<void> {
    const endMs = this.nowMs + (frames + 1) * STRETCH_MS;
    for (let left = frames; left > 0 && endMs - this.nowMs > 1e-6; ) left -= await this.#run(endMs - this.nowMs, left);
  }

  async perform(steps: Step[]): Promise<void> {
    for (const step of steps)
      await performStep(this, step, this.#viewport, (character) => this.#input(() => this.#hands.type(character)));
  }

  async seal(): Promise<void> {
    if (this.#lasting.has('seal')) return;
    this.traffic.seal();
    await this.call('seal', !this.#settings.allowWrites);
  }

  keyDown(keys: string[]): Promise<void> {
    return this.#input(() => this.#hands.keys(keys, true), mayOpenScreen(keys));
  }

  keyUp(keys: string[]): Promise<void> {
    return this.#input(() => this.#hands.keys(keys, false), mayOpenScreen(keys));
  }

  pointer(action: 'move' | 'down' | 'up', at: Point): Promise<void> {
    this.#pointerAt = at;
    return this.#input(async () => {
      if (action === 'down' && this.#mouseDocument !== this.documents) await this.#choosePointer();
      await this.#hands.pointer(action, at);
    }, action !== 'move');
  }

  async hover(at: Point): Promise<boolean> {
    if (this.#pointerAt?.x === at.x && this.#pointerAt.y === at.y) return false;
    await this.pointer('move', at);
    return true;
  }

  async call<Name extends keyof PageCalls>(name: Name, ...args: Parameters<PageCalls[Name]>): Promise<Answer<Name>[]> {
    const expression = `${RUNTIME}.call('${name}', ${JSON.stringify(args)})`;
    if (name === 'hitch') this.nowMs += args[0] as number;
    if (LASTING_CALLS.has(name)) this.#lasting.set(name, expression);
    return JSON.parse(await this.#evaluate<string>(expression));
  }

  async watch(play: () => Promise<void>): Promise<Motion> {
    await this.call('watch', true);
    await play();
    return this.takeMotion(false);
  }

  async takeMotion(keepWatching = true): Promise<Motion> {
    return mergeMotions(await this.call('takeMotion', keepWatching));
  }

  async picture(durationMs: number, widthPx: number): Promise<string> {
    if (durationMs > 0) {
      await this.call('setPaint', true);
      await this.advance(durationMs);
    }
    const { width, height } = this.#viewport;
    const { pageX: x, pageY: y } = (await this.cdp.send('Page.getLayoutMetrics')).cssVisualViewport;
    const { data } = await this.cdp.send('Page.captureScreenshot', {
      clip: { x, y, width, height, scale: widthPx / width },
      optimizeForSpeed: true,
    });
    await this.call('setPaint', false);
    return `data:image/png;base64,${data}`;
  }

  async #choosePointer(): Promise<void> {
    const heard = await this.call('pointerHeard');
    this.#hands.touch = heard.includes('touch');
    if (heard.every((pointer) => pointer === 'mouse')) this.#mouseDocument = this.documents;
  }

  async #input(send: () => Promise<void>, mayLoad = true): Promise<void> {
    await this.seal();
    await this.#tab.settled();
    await send();
    if (mayLoad) this.#heardRequests = undefined;
  }

  async #run(durationMs: number, maxFrames: number): Promise<number> {
    await this.#tab.settled();
    this.#tab.isAdvancing = true;
    const { elapsedMs, frames, readBack } = await this.#evaluate<Advance>(
      `${RUNTIME}.advance(${durationMs}, ${maxFrames})`,
    );
    this.#tab.isAdvancing = false;
    if (elapsedMs > 0) this.#tab.reloads = 0;
    this.nowMs += elapsedMs;
    this.#tally.simulatedMs += elapsedMs;
    this.#tally.frames += frames;
    this.#tally.mustPaint ||= readBack;
    return frames;
  }

  /** Follows the game to its next document when it reloads or opens a link. */
  async #evaluate<T>(expression: string): Promise<T> {
    for (;;) {
      await this.#tab.settled();
      const isNew = this.#toldDocument !== this.documents;
      this.#toldDocument = this.documents;
      try {
        const { result, exceptionDetails } = await this.cdp.send('Runtime.evaluate', {
          expression: [...(isNew ? this.#lasting.values() : []), expression].join(';'),
          awaitPromise: true,
          returnByValue: true,
        });
        if (exceptionDetails)
          throw new Error(`The runtime failed in the page: ${exceptionDetails.exception?.description?.split('\n')[0]}`);
        return result.value;
      } catch (error) {
        if (!DOCUMENT_GONE.test(String(error))) throw error;
      }
    }
  }
}
