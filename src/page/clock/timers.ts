import { patchMethod } from '../patch.ts';
import type { Clock, Task } from './clock.ts';

const IDLE_DELAY_MS = 8;
// biome-ignore lint/security/noGlobalEval: a timer may be given source text
const globalEval = globalThis.eval;

const callbackOf = (handler: unknown): Task['callback'] =>
  typeof handler === 'function' ? (handler as Task['callback']) : () => globalEval(String(handler));

/** Puts timers, animation frames and idle callbacks on the clock. */
export function installTimers(clock: Clock): void {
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
