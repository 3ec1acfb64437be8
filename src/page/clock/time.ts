import { lineage } from '../lineage.ts';
import { patchAccessor, patchMethod, prototypeOf } from '../patch.ts';
import type { Clock } from './clock.ts';
import { shiftCookieExpiry } from './cookies.ts';
import { installUserTiming } from './user-timing.ts';

interface TemporalApi {
  Now: { timeZoneId(): string };
  Instant: { fromEpochMilliseconds(ms: number): { toZonedDateTimeISO(zone: unknown): Record<string, () => unknown> } };
}

function installTemporal(wallMs: () => number): void {
  const { Temporal } = globalThis as { Temporal?: TemporalApi };
  if (!Temporal) return;
  const instant = () => Temporal.Instant.fromEpochMilliseconds(wallMs());
  const zoned = (zone: unknown = Temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  patchMethod(Temporal.Now, 'instant', () => instant);
  patchMethod(Temporal.Now, 'zonedDateTimeISO', () => zoned);
  for (const part of ['DateTime', 'Date', 'Time']) {
    patchMethod(Temporal.Now, `plain${part}ISO`, () => (zone) => zoned(zone)[`toPlain${part}`]?.());
  }
}

/** Puts every way to read the time on the clock. */
export function installTime(clock: Clock, documentEpochMs: number): void {
  const epochMs = documentEpochMs + lineage.originMs;
  const wallMs = (): number => Math.floor(epochMs + clock.read());
  installTemporal(wallMs);
  installUserTiming(clock);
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
