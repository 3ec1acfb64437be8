import type { Fault } from '../../model/result.ts';
import { adviceFor } from '../refresh-rate/advice.ts';
import { byRate, times } from '../refresh-rate/wording.ts';
import { type Evidence, type Measured, offBy } from './evidence.ts';
import { pictureRatio } from './picture-speed.ts';

/** Judges a game in which nothing could be followed, by its pictures as wholes. */
export function judgePictures({ rates, first, engines, thresholds }: Evidence): Measured {
  const speed = new Map(
    rates.pictureWarps.flatMap((timing): [number, number][] => {
      const ratio = pictureRatio(first, timing);
      return ratio ? [[timing.rateHz, ratio]] : [];
    }),
  );
  const magnitude = Math.max(0, ...[...speed.values()].map(offBy));
  const fault: Fault = {
    kind: 'per-frame',
    level: magnitude > thresholds.fail ? 'fail' : 'warn',
    message: 'The whole picture changes at a speed that depends on the display.',
    measured: `speed ${byRate(speed, times)}`,
    expected: `1.00× its speed at ${first.baseline.rateHz} Hz`,
    magnitude,
    source: rates.loop,
    fix: adviceFor('per-frame', engines),
  };
  return {
    speed,
    isAccountedFor: true,
    isTimedThroughout: first.others.every(({ rateHz }) => speed.has(rateHz)),
    faults: magnitude > thresholds.warn ? [fault] : [],
    rows: [],
  };
}
