import { patchMethod } from '../patch.ts';
import type { Clock } from './clock.ts';

/** Gives marks and measures the clock's time wherever the browser would take its own. */
export function installUserTiming(clock: Clock): void {
  patchMethod(
    Performance.prototype,
    'mark',
    (native) =>
      function (name, options) {
        return native.call(this, name, { ...options, startTime: options?.startTime ?? clock.read() });
      },
  );
  patchMethod(
    Performance.prototype,
    'measure',
    (native) =>
      function (...args) {
        const [name, from, endMark] = args;
        const options: PerformanceMeasureOptions = typeof from === 'object' ? { ...from } : { start: from };
        const endsNow = [endMark, options.end, options.duration].every((given) => given === undefined);
        return endsNow ? native.call(this, name, { ...options, end: clock.read() }) : native.apply(this, args);
      },
  );
}
