import { patchAccessor, patchMethod, prototypeOf } from '../patch.ts';
import type { Clock } from './clock.ts';

/** In the future, so that a cookie given an expiry by the game has not already expired. */
const EPOCH_MS = Date.UTC(2035, 0, 15, 12);

/** Puts every way to read the time on the clock. */
export function installTime(clock: Clock): void {
  const wallMs = (): number => EPOCH_MS + Math.floor(clock.read());
  patchMethod(Performance.prototype, 'now', () => () => clock.read());
  patchAccessor(Performance.prototype, 'timeOrigin', () => ({ get: () => EPOCH_MS }));
  patchAccessor(prototypeOf('PerformanceTiming'), 'navigationStart', () => ({ get: () => EPOCH_MS }));
  patchAccessor(prototypeOf('AnimationTimeline'), 'currentTime', () => ({ get: () => clock.read() }));

  const stamps = new WeakMap<Event, number>();
  patchAccessor(Event.prototype, 'timeStamp', () => ({
    get(this: Event) {
      if (!stamps.has(this)) stamps.set(this, clock.read());
      return stamps.get(this);
    },
  }));

  patchMethod(Date, 'now', () => wallMs);
  globalThis.Date = new Proxy(Date, {
    apply: (target) => new target(wallMs()).toString(),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [wallMs()], newTarget),
  });
  Date.prototype.constructor = Date;
}
