import { NativePromise, within } from './natives.ts';

/** A child that takes longer is left out until it answers. */
const ANSWER_LIMIT_MS = 5000;
/** For a thread that is likely to be blocked. One that only waits for a lock or for its parent answers within this. */
export const BLOCKED_LIMIT_MS = 200;

/** A frame or a worker, as its parent knows it. It takes one order at a time. */
export class Child {
  readonly target: WeakRef<Window | Worker>;
  /** The parent's time when the child's began. */
  readonly joinedMs: number;
  /** It had timers or frames to run when it last answered, so it is no thread that only sleeps and works. */
  #hasTasks = false;
  /** It has entered `Atomics.wait` since it last answered. */
  isBlocked = false;
  #order: { answer(value: unknown): void; hurry?(): void } | undefined;

  constructor(target: Window | Worker, joinedMs: number) {
    this.target = new WeakRef(target);
    this.joinedMs = joinedMs;
  }

  get isBusy(): boolean {
    return !!this.#order;
  }

  /** Waits for the answer to an order that has been sent. */
  expect(isWasmThread: boolean): Promise<unknown> {
    const answered = new NativePromise((resolve) => {
      const hurry = (): void => void within(BLOCKED_LIMIT_MS, answered).then(resolve);
      this.#order = { answer: resolve, hurry };
    });
    if (this.isBlocked || (isWasmThread && !this.#hasTasks)) this.#hurry();
    return within(ANSWER_LIMIT_MS, answered);
  }

  answer(value: unknown, hasTasks = false): void {
    this.#hasTasks = hasTasks;
    this.#order?.answer(value);
    this.#order = undefined;
    this.isBlocked = false;
  }

  block(): void {
    this.isBlocked = true;
    this.#hurry();
  }

  #hurry(): void {
    this.#order?.hurry?.();
    delete this.#order?.hurry;
  }
}
