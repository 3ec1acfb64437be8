import type { Control } from '../model/recordings/gameplay.ts';
import type { Motion, Track } from '../model/track.ts';
import { sum } from './statistics.ts';

/** An entity must cover this much ground for its motion to be more than a bob or a shake. */
export const TRAVEL_PX = 32;
/** A turn counts as the way that a point at this radius goes. */
export const TURN_RADIUS_PX = 40;

export type Channel = 'xs' | 'ys' | 'angles';

/** The index of the last point at or before a time, or 0. */
export function indexAt({ timesMs }: Pick<Track, 'timesMs'>, timeMs: number): number {
  let [low, high] = [0, timesMs.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((timesMs[middle] as number) <= timeMs) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** In pixels, also for an angle. Before its first point and after its last, an entity stands still. */
export const valueAt = (track: Track, channel: Channel, timeMs: number): number =>
  (track[channel][indexAt(track, timeMs)] as number) * (channel === 'angles' ? TURN_RADIUS_PX : 1);

export function spanOf(values: number[]): number {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return values.length > 0 ? high - low : 0;
}

/** The diagonal of the box that holds a path. */
export const extentOf = ({ xs, ys }: Pick<Track, 'xs' | 'ys'>): number => Math.hypot(spanOf(xs), spanOf(ys));

/** Entities that go somewhere, step by step. */
export const travellers = ({ tracks }: Pick<Motion, 'tracks'>): Track[] =>
  tracks.filter((track) => track.timesMs.length >= 4 && extentOf(track) >= TRAVEL_PX);

/** How often an entity's position changed between two times. */
export function changesBetween({ timesMs, xs, ys, angles }: Track, fromMs: number, toMs: number): number {
  return timesMs.filter(
    (timeMs, at) =>
      at > 0 &&
      timeMs > fromMs &&
      timeMs <= toMs &&
      (xs[at] !== xs[at - 1] || ys[at] !== ys[at - 1] || angles[at] !== angles[at - 1]),
  ).length;
}

/** It moves from cell to cell, and not in every frame. */
export const isHopping = (track: Track): boolean =>
  changesBetween(track, 0, Infinity) <= (track.lastSeenMs - (track.timesMs[0] as number)) / 50 + 1;

const MAX_DRAW_GAP_MS = 250;

/** A loop that ran for most of a recording, or drawing that never paused. A clock that ticks once a second is none. */
export function hasLoop({ loops, drawsMs, durationMs }: Motion): boolean {
  const neverPauses =
    drawsMs.length > 4 &&
    [...drawsMs, durationMs].every((atMs, order) => atMs - (drawsMs[order - 1] ?? 0) < MAX_DRAW_GAP_MS);
  return neverPauses || sum(loops.map(({ calls }) => calls)) >= Math.max(2, durationMs / 600);
}

/** Every look of what the player steers. One entity changes its look as it stands, runs and falls. */
export const steeredLooks = (controls: Control[]): string[] =>
  [...new Set(controls.flatMap(({ look, otherLooks }) => [look, ...otherLooks]))].filter(Boolean);

/** Whether anything was still travelling when the recording ended. */
export const endsInMotion = (motion: Motion): boolean =>
  travellers(motion).some(({ timesMs }) => (timesMs.at(-1) as number) > motion.durationMs - 250);
