import type { Motion, Track } from '../model/track.ts';
import { type Channel, isHopping, TURN_RADIUS_PX, valueAt } from './path.ts';
import { sum } from './statistics.ts';

const SAME_PX = 2;
const MOMENTS = 12;
const SAME_SHARE = 0.8;

function isAt(track: Track, timeMs: number, other: Track, otherMs: number): boolean {
  const gapOf = (channel: Channel): number => valueAt(other, channel, otherMs) - valueAt(track, channel, timeMs);
  const turn = Math.abs(Math.sin(gapOf('angles') / TURN_RADIUS_PX / 2));
  return Math.abs(gapOf('xs')) < SAME_PX && Math.abs(gapOf('ys')) < SAME_PX && turn < 0.05;
}

/** A motion without the entities that went the same way in `idle`: consecutive recordings of a run with no input. */
export function unlike(motion: Motion, idle: Motion[]): Motion {
  const firstMs = idle[0]?.durationMs ?? 0;
  const isOwn = (track: Track): boolean => {
    const [fromMs, toMs] = [track.timesMs[0] as number, track.timesMs.at(-1) as number];
    const momentsMs = Array.from({ length: MOMENTS }, (_, at) => fromMs + ((at + 0.5) / MOMENTS) * (toMs - fromMs));
    const matches = idle.slice(0, 2).map(({ tracks }, part) => {
      const ownMs = momentsMs.filter((timeMs) => timeMs > firstMs === (part === 1));
      const countAmong = (others: Track[]): number =>
        ownMs.filter((timeMs) => others.some((other) => isAt(track, timeMs, other, timeMs - part * firstMs))).length;
      // The blocks of a piece hop into each other's places, so one and the same must have been at them all.
      return isHopping(track) ? Math.max(0, ...tracks.map((other) => countAmong([other]))) : countAmong(tracks);
    });
    return sum(matches) < SAME_SHARE * MOMENTS;
  };
  return { ...motion, tracks: motion.tracks.filter(isOwn) };
}
