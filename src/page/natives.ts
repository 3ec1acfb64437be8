// Taken before anything is patched, by the runtime or by the game.

export const isWorker = typeof document === 'undefined';
export const realNow = performance.now.bind(performance);
const realSetTimeout = setTimeout.bind(globalThis);
const realClearTimeout = clearTimeout.bind(globalThis);
export const NativePromise = Promise;
export const report = reportError.bind(globalThis);

const { addEventListener } = EventTarget.prototype;
const realRequestFrame = globalThis.requestAnimationFrame?.bind(globalThis);
const { stringify } = JSON;
const decoder = new TextDecoder();

export const textOf = (codes: number[]): string => decoder.decode(new Uint8Array(codes));

export function listen<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void {
  addEventListener.call(target, type, listener as EventListener, true);
}

/** Acts once an event that is being dispatched has bubbled past all of the game's listeners. */
export function atEndOf(event: Event, act: () => void): void {
  addEventListener.call(globalThis, event.type, (ended) => ended === event && act(), { once: true });
}

const channel = new MessageChannel();
const post = channel.port2.postMessage.bind(channel.port2);
const waiting: (() => void)[] = [];
channel.port1.onmessage = () => waiting.shift()?.();

/** Resolves in a later task, once all microtasks are done. `setTimeout` would be clamped to 4 ms. */
export const hop = (): Promise<void> =>
  new NativePromise((resolve) => {
    waiting.push(resolve);
    post(0);
  });

/** Resolves after the browser's next real rendering, which is when it sends animation and observer events. */
export const rendered = (): Promise<void> =>
  new NativePromise((resolve) => realRequestFrame(() => hop().then(resolve)));

/** Resolves with the work's value, or with nothing after `limitMs` of real time. */
export function within<T>(limitMs: number, work: Promise<T>): Promise<T | undefined> {
  return new NativePromise((resolve) => {
    const timer = realSetTimeout(resolve, limitMs);
    const end = (value?: T): void => {
      realClearTimeout(timer);
      resolve(value);
    };
    work.then(end, () => end());
  });
}

export function toJson(value: unknown): string {
  // Prototype.js and MooTools give arrays a toJSON that returns a string.
  const arrays = Array.prototype as { toJSON?: unknown };
  const { toJSON } = arrays;
  if (toJSON) arrays.toJSON = undefined;
  const text = stringify(value);
  if (toJSON) arrays.toJSON = toJSON;
  return text;
}
