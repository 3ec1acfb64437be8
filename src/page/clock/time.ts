import { patchAccessor, patchMethod, prototypeOf } from '../patch.ts';
import type { Clock } from './clock.ts';
import { shiftCookieExpiry } from './cookies.ts';

/** Puts every way to read the time on the clock. */
export function installTime(clock: Clock, epochMs: number): void {
  const wallMs = (): number => epochMs + Math.floor(clock.read());
  patchMethod(Performance.prototype, 'now', () => () => clock.read());
  patchAccessor(Performance.prototype, 'timeOrigin', () => ({ get: () => epochMs }));
  patchAccessor(prototypeOf('PerformanceTiming'), 'navigationStart', () => ({ get: () => epochMs }));
  patchAccessor(prototypeOf('AnimationTimeline'), 'currentTime', () => ({ get: () => clock.read() }));

  const stamps = new WeakMap<Event, number>();
  patchAccessor(Event.prototype, 'timeStamp', () => ({
    get(this: Event) {
      if (!stamps.has(this)) stamps.set(this, clock.read());
      return stamps.get(this);
    },
  }));

  const realDateMs = Date.now;
  shiftCookieExpiry(() => realDateMs() - epochMs - clock.nowMs);
  patchMethod(Date, 'now', () => wallMs);
  globalThis.Date = new Proxy(Date, {
    apply: (target) => new target(wallMs()).toString(),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [wallMs()], newTarget),
  });
  Date.prototype.constructor = Date;
}
