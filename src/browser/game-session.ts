import type { CDPSession } from 'puppeteer-core';
import type { Dispatcher } from '../model/devices/device.ts';
import { isSteeringKey, sendKeys } from '../model/devices/keyboard.ts';
import { mergeMotions } from '../model/merge-motions.ts';
import type { Advance, PageCalls, TimedAction } from '../model/page-api.ts';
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
  !isSteeringKey(code) && !/Move/.test(type);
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
  /** It has asked for a script or a sound in the middle of a queue, so a key may be why. */
  loadsInPlay: boolean;
}

export class GameSession implements Session {
  readonly viewport: Viewport;
  readonly dispatcher: Dispatcher;
  readonly #tab: Tab;
  readonly #settings: Settings;
  readonly #tally: Tally;
  readonly #readsTrust: () => Promise<boolean>;
  #playedMs = 0;
  #queue: { endMs: number; actions: TimedAction[] } | undefined;
  readonly #lasting = new Map<string, string>();
  #writesBlocked: Promise<unknown> | undefined;
  #toldDocument = 1;
  #heardRequests: number | undefined;
  /** The document that is known to listen for the mouse alone. */
  #mouseDocument = 0;

  /** `readsTrust` tells whether the game's code can tell the browser's events from the page's own. */
  constructor(tab: Tab, viewport: Viewport, settings: Settings, tally: Tally, readsTrust: () => Promise<boolean>) {
    this.#readsTrust = readsTrust;
    this.#tab = tab;
    this.viewport = viewport;
    this.dispatcher = {
      held: new Set(),
      toPixels: ({ x, y }) => ({ x: Math.round(x * viewport.width), y: Math.round(y * viewport.height) }),
      send: (method, params) => this.#send(method, params),
      sendKey: async (key) => {
        if (this.#queue) this.#queue.actions.push({ atMs: this.nowMs, key });
        else await this.#send('Input.dispatchKeyEvent', key);
      },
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

  get nowMs(): number {
    return this.#queue?.endMs ?? this.#playedMs;
  }

  advance(durationMs: number): Promise<void> {
    this.queueWait(durationMs);
    return this.playQueue();
  }

  queueWait(durationMs: number): void {
    this.#queue = { actions: this.#queue?.actions ?? [], endMs: this.nowMs + durationMs };
  }

  queueCall<Name extends keyof PageCalls>(call: Name, ...args: Parameters<PageCalls[Name]>): void {
    this.#queue?.actions.push({ atMs: this.nowMs, call, args });
  }

  async playQueue(): Promise<void> {
    if (!this.#queue) return;
    const { endMs, actions } = this.#queue;
    this.#queue = undefined;
    const hasKeys = actions.some((action) => 'key' in action);
    if (hasKeys) await this.blockWrites();
    const needsTrust = hasKeys && (await this.#readsTrust());
    let stretchMs = STRETCH_MS;
    do {
      // What an input or a loaded file asks for, it asks for within a frame. No time passes until that has come too.
      const requests = this.#tab.requests;
      const isWary = this.#heardRequests !== requests;
      this.#heardRequests = requests;
      const { length } = this.traffic.requests;
      const ahead = actions.map((action) => ({
        ...action,
        atMs: action.atMs - this.#playedMs,
        needsBrowser: 'key' in action && (needsTrust || (this.#tally.loadsInPlay && mayOpenScreen(action.key))),
      }));
      const durationMs = Math.min(stretchMs, endMs - this.#playedMs);
      const { done, isKeyDue } = await this.#run(durationMs, isWary ? WARY_FRAMES : Number.MAX_SAFE_INTEGER, ahead);
      for (const action of actions.splice(0, done)) if ('call' in action) this.#expressionOf(action.call, action.args);
      const due = isKeyDue ? actions.shift() : undefined;
      if (due && 'key' in due) await this.#send('Input.dispatchKeyEvent', due.key);
      this.#tally.loadsInPlay ||= hasKeys && this.#tab.requests !== requests;
      stretchMs = isWary || this.traffic.requests.length > length ? STRETCH_MS : 2 * stretchMs;
    } while (endMs - this.#playedMs > 1e-6 || actions.length > 0);
  }

  async advanceFrames(frames: number): Promise<void> {
    await this.playQueue();
    const endMs = this.nowMs + (frames + 1) * STRETCH_MS;
    for (let left = frames; left > 0 && endMs - this.nowMs > 1e-6; )
      left -= (await this.#run(endMs - this.nowMs, left)).frames;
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
    if (this.#queue) await this.playQueue();
    if (name === 'hitch') this.#playedMs += args[0] as number;
    return JSON.parse(await this.#evaluate<string>(this.#expressionOf(name, args)));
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

  /** A call that lasts is also kept for the next document. */
  #expressionOf(name: string, args: unknown[]): string {
    const expression = `${RUNTIME}.call('${name}', ${JSON.stringify(args)})`;
    if (LASTING_CALLS.has(name)) this.#lasting.set(name, expression);
    return expression;
  }

  #send(method: string, params: { type?: string }): Promise<void> {
    return this.#input(async () => {
      if (/^touch|Wheel$/.test(params.type ?? '')) await this.#tab.compositeWhole();
      await this.cdp.send(method as never, params as never);
    }, mayOpenScreen(params));
  }

  async #isTouchOnly(): Promise<boolean> {
    if (this.#mouseDocument === this.documents) return false;
    const heard = await this.call('pointerHeard');
    if (heard.every((pointer) => pointer === 'mouse')) this.#mouseDocument = this.documents;
    return heard.includes('touch');
  }

  async #input<T>(send: () => Promise<T>, mayLoad: boolean): Promise<T> {
    if (this.#queue) await this.playQueue();
    await this.blockWrites();
    await this.#tab.settled();
    const answer = await send();
    if (mayLoad) this.#heardRequests = undefined;
    return answer;
  }

  async #run(durationMs: number, maxFrames: number, actions: TimedAction[] = []): Promise<Advance> {
    await this.#tab.settled();
    this.#tab.isAdvancing = true;
    const advance = await this.#evaluate<Advance>(
      `${RUNTIME}.advance(${durationMs}, ${maxFrames}, ${JSON.stringify(actions)})`,
    );
    this.#tab.isAdvancing = false;
    if (advance.elapsedMs > 0) this.#tab.reloads = 0;
    this.#playedMs += advance.elapsedMs;
    this.#tally.simulatedMs += advance.elapsedMs;
    this.#tally.frames += advance.frames;
    this.#tally.mustPaint ||= advance.readBack;
    if (advance.readBack) throw new Error('The game read a canvas that lacks draws, so its load must be made again.');
    return advance;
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
