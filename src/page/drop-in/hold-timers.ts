// While the page is hidden, intervals skip their beats and timeouts wait for its return.

type Callback = (...args: unknown[]) => void;

const { setTimeout: setNativeTimeout, setInterval: setNativeInterval, clearTimeout: clearNative } = window;
const held = new Map<number, () => void>();

function setHeldTimeout(callback: Callback | string, delayMs?: number, ...args: unknown[]): number {
  if (typeof callback !== 'function') return setNativeTimeout(callback, delayMs);
  const run = (): void => callback.apply(window, args);
  const id = setNativeTimeout(() => (document.hidden ? held.set(id, run) : run()), delayMs);
  return id;
}

function setHeldInterval(callback: Callback | string, delayMs?: number, ...args: unknown[]): number {
  if (typeof callback !== 'function') return setNativeInterval(callback, delayMs);
  return setNativeInterval(() => document.hidden || callback.apply(window, args), delayMs);
}

function clear(id: number): void {
  held.delete(id);
  clearNative(id);
}

document.addEventListener('visibilitychange', () => {
  if (document.hidden) return;
  for (const [id, run] of held) setNativeTimeout(() => held.delete(id) && run());
});

Object.assign(window, {
  setTimeout: setHeldTimeout,
  setInterval: setHeldInterval,
  clearTimeout: clear,
  clearInterval: clear,
});

export {};
