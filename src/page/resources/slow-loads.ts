import type { Clock } from '../clock/clock.ts';
import { patchMethod, prototypeOf } from '../patch.ts';

/**
 * Game time stands still while a load is pending, so no unmount could ever come before its end. This makes loads take
 * game time. It returns the setter of the delay.
 */
export function installSlowLoads(clock: Clock): (delayMs: number) => void {
  let delayMs = 0;
  const pause = () => new Promise<void>((resolve) => clock.after(delayMs, resolve));

  for (const [owner, name] of [
    [globalThis, 'fetch'],
    [globalThis, 'createImageBitmap'],
    [prototypeOf('HTMLImageElement'), 'decode'],
  ] as const) {
    patchMethod(
      owner,
      name,
      (native) =>
        function (...args) {
          return delayMs > 0 ? pause().then(() => native.apply(this, args)) : native.apply(this, args);
        },
    );
  }

  const held = new WeakMap<object, number>();
  const request = prototypeOf('XMLHttpRequest');
  patchMethod(
    request,
    'send',
    (native) =>
      function (...args) {
        if (delayMs === 0) return native.apply(this, args);
        const send = () => native.apply(this, args);
        held.set(this, clock.after(delayMs, send));
      },
  );
  patchMethod(
    request,
    'abort',
    (native) =>
      function () {
        clock.clearTimer(held.get(this) ?? 0);
        native.call(this);
      },
  );

  return (ms) => {
    delayMs = ms;
  };
}
