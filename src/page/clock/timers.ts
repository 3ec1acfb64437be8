import { listen, NativePromise } from '../natives.ts';
import { patchMethod, prototypeOf } from '../patch.ts';
import type { Clock, Task } from './clock.ts';
import { installVideoFrames } from './video-frames.ts';

const IDLE_DELAY_MS = 8;
// biome-ignore lint/security/noGlobalEval: a timer may be given source text
const globalEval = globalThis.eval;

const callbackOf = (handler: unknown): Task['callback'] =>
  typeof handler === 'function' ? (handler as Task['callback']) : () => globalEval(String(handler));

/** A task with no delay takes no time, and is left to the browser. */
function installDelayedTasks(clock: Clock): void {
  patchMethod(
    prototypeOf('Scheduler'),
    'postTask',
    (native) =>
      function (callback, options) {
        const { delay = 0, signal }: { delay?: number; signal?: AbortSignal } = options ?? {};
        if (!(delay > 0) || signal?.aborted) return native.call(this, callback, options);
        return new NativePromise((resolve, reject) => {
          const abort = (): void => {
            clock.clearTimer(id);
            reject(signal?.reason);
          };
          const run = (): void => {
            signal?.removeEventListener('abort', abort, true);
            resolve(new NativePromise((done) => done(callback())));
          };
          const id = clock.setTimer('timeout', run, Math.floor(delay));
          if (signal) listen(signal, 'abort', abort);
        });
      },
  );
}

/** Puts timers, animation frames and idle callbacks on the clock. */
export function installTimers(clock: Clock): void {
  installDelayedTasks(clock);
  installVideoFrames(clock);
  for (const [name, kind] of [
    ['setTimeout', 'timeout'],
    ['setInterval', 'interval'],
  ] as const) {
    patchMethod(
      globalThis,
      name,
      () =>
        (handler, delay, ...args) =>
          clock.setTimer(kind, callbackOf(handler), Math.max(0, delay | 0), args),
    );
  }
  for (const name of ['clearTimeout', 'clearInterval', 'cancelIdleCallback']) {
    patchMethod(globalThis, name, () => (id) => {
      if (id > 0) clock.clearTimer(Number(id));
    });
  }
  for (const name of ['requestAnimationFrame', 'webkitRequestAnimationFrame']) {
    patchMethod(
      globalThis,
      name,
      (native) => (callback) => (typeof callback === 'function' ? clock.requestFrame(callback) : native(callback)),
    );
  }
  for (const name of ['cancelAnimationFrame', 'webkitCancelAnimationFrame']) {
    patchMethod(globalThis, name, () => (id) => clock.cancelFrame(Number(id)));
  }
  patchMethod(globalThis, 'requestIdleCallback', () => (callback) => {
    let remainingMs = IDLE_DELAY_MS;
    // Work takes no game time, so the deadline shrinks as it is read.
    const timeRemaining = (): number => {
      remainingMs = Math.max(0, remainingMs - 0.05);
      return remainingMs;
    };
    return clock.setTimer('idle', callback, IDLE_DELAY_MS, [{ didTimeout: false, timeRemaining }]);
  });
  patchMethod(AbortSignal, 'timeout', () => (delayMs) => {
    const controller = new AbortController();
    clock.after(delayMs, () => controller.abort(new DOMException('signal timed out', 'TimeoutError')));
    return controller.signal;
  });
}
