import type { TimedPlay } from '../../model/recordings/timed-play.ts';
import type { Fault } from '../../model/result.ts';
import { ADVICE } from './advice.ts';

export function stampFaults(play: Pick<TimedPlay, 'stampFaults' | 'loop'>): Fault[] {
  return play.stampFaults.map(({ stamp, stampMs, readingMs, error, source }) => ({
    kind: stamp === 'early' ? 'negative-dt' : 'zero-stamp',
    level: 'warn',
    message: `The game ${error ? 'throws' : 'never moves'} when its first frame’s timestamp is ${stamp === 'early' ? 'older than its own reading of the clock, as in Chromium it often is' : '0'}.`,
    measured: `performance.now() was ${readingMs} ms and the frame’s stamp ${stampMs} ms${error ? `: ${error}` : ''}`,
    expected: 'a normal start',
    source: source ?? play.loop,
    fix: ADVICE[stamp],
  }));
}
