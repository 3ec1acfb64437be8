import type { Clock } from './clock/clock.ts';
import { beforeMethod } from './patch.ts';

/** A thread that is busy or blocked gets no ticks, so in an isolated page it reads its parent's time from shared memory. */
export class SharedTime {
  readonly #clock: Clock;
  #own: Float64Array | undefined;
  #parent: { cell: Float64Array; joinedMs: number } | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** The memory for a new worker to follow, where memory can be shared. */
  lead(): Float64Array | undefined {
    if (!crossOriginIsolated) return undefined;
    this.#own ??= new Float64Array(new SharedArrayBuffer(Float64Array.BYTES_PER_ELEMENT));
    this.#clock.onRead = this.sync;
    this.sync();
    return this.#own;
  }

  follow(cell: Float64Array, joinedMs: number): void {
    this.#parent = { cell, joinedMs };
    this.#clock.onRead = this.sync;
  }

  readonly sync = (): void => {
    if (this.#parent) this.#clock.catchUp((this.#parent.cell[0] as number) - this.#parent.joinedMs);
    if (this.#own) this.#own[0] = this.#clock.nowMs;
  };
}

/** Tells of each `Atomics.wait` that is going to block. */
export function watchBlocking(onBlock: () => void): void {
  beforeMethod(Atomics, 'wait', (_, [array, index, value, timeoutMs]) => {
    if (timeoutMs !== 0 && (array as Int32Array)?.[index as number] === value) onBlock();
  });
}

/** Tells of each worker that is sent a wasm memory. It is a thread, and blocks by an instruction that cannot be watched. */
export function watchWasmThreads(onThread: (worker: Worker) => void): void {
  const isMemory = (value: unknown): boolean => value instanceof WebAssembly.Memory;
  if (!crossOriginIsolated) return;
  beforeMethod<Worker>(globalThis.Worker?.prototype, 'postMessage', (worker, [message]) => {
    const hasFields = typeof message === 'object' && message && !ArrayBuffer.isView(message);
    const fields = hasFields ? Object.values(Object.getOwnPropertyDescriptors(message)) : [];
    if (isMemory(message) || fields.some(({ value }) => isMemory(value))) onThread(worker);
  });
}
