import { hop, listen, NativePromise, realNow } from './natives.ts';
import { beforeMethod, prototypeOf } from './patch.ts';

/** The callbacks that can share one task of the browser's. */
const SEATS = 48;
/** The most game time for which the browser's own tasks wait. It is a time, so that they wait as long at every rate. */
const SHARED_MS = 250;
/** In real time, so that a slow game is not taken for one that hangs. */
const LONGEST_TASK_MS = 2000;
/** What an input sets off in the browser, such as a change of the hash, follows it within a few tasks. */
const PROMPT_TASKS = 3;

const { port1, port2 } = new MessageChannel();
const post = port2.postMessage.bind(port2);
const { stopImmediatePropagation } = Event.prototype;

/**
 * Drains the microtasks between two callbacks. A task for each costs more than a small game's frame. The browser also
 * drains them after each listener of one event, so a row of listeners does the same for a fraction of that.
 */
export class MicrotaskScheduler {
  /** The game has posted a message to itself, and so may need a task between any two callbacks. */
  isChatty = false;
  /** It has done so since this was last cleared. */
  chattered = false;
  #prompt = 0;
  #seatsLeft = 0;
  #untilMs = 0;
  #realUntilMs = 0;
  #waiting: (() => void) | undefined;
  readonly #wait = (resolve: () => void): void => {
    this.#waiting = resolve;
  };

  constructor() {
    for (let seat = 0; seat < SEATS; seat++) port1.addEventListener('message', (event) => this.#serve(event, seat));
    port1.start();
    const note = (): void => {
      this.isChatty = this.chattered = true;
    };
    listen<MessageEvent>(globalThis, 'message', (event) => event.source === globalThis.window && note());
    beforeMethod(MessagePort.prototype, 'postMessage', note);
    for (const name of ['postTask', 'yield']) beforeMethod(prototypeOf('Scheduler'), name, note);
  }

  /** Gives the next few callbacks a task each. */
  bePrompt(): void {
    this.#prompt = PROMPT_TASKS;
  }

  next(nowMs: number): Promise<void> {
    if (this.isChatty || this.#prompt-- > 0) return hop();
    if (this.#seatsLeft === 0 || nowMs > this.#untilMs || realNow() > this.#realUntilMs) {
      this.#seatsLeft = 0;
      this.#untilMs = nowMs + SHARED_MS;
      this.#realUntilMs = realNow() + LONGEST_TASK_MS;
      post(0);
    }
    return new NativePromise(this.#wait);
  }

  #serve(event: Event, seat: number): void {
    const waiting = this.#waiting;
    if (!waiting || (seat > 0 && this.#seatsLeft === 0)) {
      this.#seatsLeft = 0;
      stopImmediatePropagation.call(event);
      return;
    }
    this.#seatsLeft = SEATS - 1 - seat;
    this.#waiting = undefined;
    waiting();
  }
}
