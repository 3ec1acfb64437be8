import { type PackedMotion, unpackTrack } from './packed-track.ts';
import type { Motion } from './track.ts';

/** One motion from those of a page and its frames and workers. The page's is the first. */
export function mergeMotions(motions: PackedMotion[]): Motion {
  const ends = motions.flatMap(({ endedMs }) => endedMs ?? []);
  return {
    durationMs: motions[0]?.durationMs ?? 0,
    endedMs: ends.length > 0 ? Math.min(...ends) : undefined,
    tracks: motions.flatMap(({ tracks }) => tracks.map(unpackTrack)),
    populations: motions.flatMap(({ populations }) => populations),
    gauges: motions.flatMap(({ gauges }) => gauges),
    sounds: motions.flatMap(({ sounds }) => sounds),
    drawsMs: [...new Set(motions.flatMap(({ drawsMs }) => drawsMs))].sort((a, b) => a - b),
    loops: motions.flatMap(({ loops }) => loops).sort((a, b) => b.calls - a.calls),
  };
}
