import type { Motion, Track } from '../model/track.ts';
import { type Channel, TURN_RADIUS_PX, valueAt } from './path.ts';

const SAME_PX = 2;

/** A motion without the things that went the same way in `idle`: consecutive recordings of a run with no input. */
export function unlike(motion: Motion, idle: Motion[]): Motion {
  const wasThere = (track: Track, timeMs: number): boolean => {
    const [part, atMs] =
      timeMs <= (idle[0]?.durationMs ?? 0) ? [idle[0], timeMs] : [idle[1], timeMs - (idle[0]?.durationMs ?? 0)];
    const isNear = (other: Track, channel: Channel): boolean =>
      Math.abs(valueAt(other, channel, atMs) - valueAt(track, channel, timeMs)) < SAME_PX;
    return !!part?.tracks.some(
      (other) =>
        isNear(other, 'xs') &&
        isNear(other, 'ys') &&
        Math.abs(Math.sin((valueAt(other, 'angles', atMs) - valueAt(track, 'angles', timeMs)) / TURN_RADIUS_PX / 2)) <
          0.05,
    );
  };
  const isOwn = (track: Track): boolean => {
    const [fromMs, toMs] = [track.timesMs[0] as number, track.timesMs.at(-1) as number];
    return (
      [0.15, 0.3, 0.45, 0.6, 0.75, 0.9].filter((share) => wasThere(track, fromMs + share * (toMs - fromMs))).length < 5
    );
  };
  return { ...motion, tracks: motion.tracks.filter(isOwn) };
}
