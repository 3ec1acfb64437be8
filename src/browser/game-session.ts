import type { CDPSession } from 'puppeteer-core';
import type { Dispatcher } from '../model/devices/device.ts';
import { sendKeys } from '../model/devices/keyboard.ts';
import { mergeMotions } from '../model/merge-motions.ts';
import type { Advance, PageCalls } from '../model/page-api.ts';
import type { Settings } from '../model/settings.ts';
import type { Step } from '../model/step.ts';
import type { Motion } from '../model/track.ts';
import type { Viewport } from '../model/viewport.ts';
import type { Traffic } from './network.ts';
import { performStep } from './perform.ts';
import { RUNTIME } from './runtime.ts';
import type { Session } from './session.ts';
import type { Tab } from './tab.ts';

/** Between stretches the session waits for the files that the page cannot see loading. They double while none is asked for. */
const STRETCH_MS = 1000;
const WARY_FRAMES = 2;
/** A game may refuse to be left. */
const RELOAD_FRAMES = 60;
/** Keys that steer, and a pointer that only moves, open no screen that has files to load. */
const mayOpenScreen = ({ code = '', type = '' }: { code?: string; type?: string }): boolean =>
  !/^(Arrow|Key[WASD]$)/.test(code) && !/Move/.test(type);
/** A new document is told these again. */
const LASTING_CALLS = new Set(['setRate', 'setDetail', 'blockWrites']);
const DOCUMENT_GONE = /context was destroyed|Cannot find context|Inspected target navigated|Promise was collected/;

type Answer<Name extends keyof PageCalls> = Awaited<ReturnType<PageCalls[Name]>>;

/** What all the sessions of one game learn and spend. */
export interface Tally {
  simulatedMs: number;
  frames: number;
  loads: number;
  /** The game reads its canvas back, so no draw may be dropped. */
  mustPaint: boolean;
}

export class GameSession implements Session {
  nowMs = 0;
  readonly viewport: Viewport;
  readonly dispatcher: Dispatcher;
  readonly #tab: Tab;
  readonly #settings: Settings;
  readonly #tally: Tally;
  readonly #lasting = new Map<string, string>();
  #writesBlocked: Promise<unknown> | undefined;
  #toldDocument = 1;
  #heardRequests: number | undefined;
  /** The document that is known to listen for the mouse alone. */
  #mouseDocument = 0;

  constructor(tab: Tab, viewport: Viewport, settings: Settings, tally: Tally) {
    this.#tab = tab;
    this.viewport = viewport;
    this.dispatcher = {
      held: new Set(),
      toPixels: ({ x, y }) => ({ x: Math.round(x * viewport.width), y: Math.round(y * viewport.height) }),
      send: (method, params) =>
        this.#input(() => tab.cdp.send(method as never, params as never), mayOpenScreen(params)),
      call: (name, ...args) => this.#input(() => this.call(name, ...(args as never)), name !== 'moveMouseBy'),
      isTouchOnly: () => this.#isTouchOnly(),
    };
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
    for (const step of steps) await performStep(this, step);
  }

  /** Every caller waits for the one call, so that keys which go down together keep their order. */
  async blockWrites(): Promise<void> {
    this.traffic.blockWrites();
    this.#writesBlocked ??= this.call('blockWrites', !this.#settings.allowWrites);
    await this.#writesBlocked;
  }

  async reload(): Promise<void> {
    const { documents } = this;
    await this.#evaluate('setTimeout(() => location.reload())');
    for (let count = 0; count < RELOAD_FRAMES && this.documents === documents; count++) await this.advanceFrames(1);
  }

  keyDown(keys: string[]): Promise<void> {
    return sendKeys(this.dispatcher, keys, true);
  }

  keyUp(keys: string[]): Promise<void> {
    return sendKeys(this.dispatcher, keys, false);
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

  async picture(durationMs: number, widthPx: number, format: 'png' | 'jpeg' = 'png'): Promise<string> {
    if (durationMs > 0) {
      await this.call('setPaint', true);
      await this.advance(durationMs);
    }
    const { width, height } = this.viewport;
    const { pageX: x, pageY: y } = (await this.cdp.send('Page.getLayoutMetrics')).cssVisualViewport;
    const { data } = await this.cdp.send('Page.captureScreenshot', {
      clip: { x, y, width, height, scale: widthPx / width },
      format,
      optimizeForSpeed: true,
    });
    await this.call('setPaint', false);
    return `data:image/${format};base64,${data}`;
  }

  async #isTouchOnly(): Promise<boolean> {
    if (this.#mouseDocument === this.documents) return false;
    const heard = await this.call('pointerHeard');
    if (heard.every((pointer) => pointer === 'mouse')) this.#mouseDocument = this.documents;
    return heard.includes('touch');
  }

  async #input<T>(send: () => Promise<T>, mayLoad: boolean): Promise<T> {
    await this.blockWrites();
    await this.#tab.settled();
    const answer = await send();
    if (mayLoad) this.#heardRequests = undefined;
    return answer;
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
