import type { Motion, Track } from '../model/track.ts';
import { median } from './statistics.ts';

export interface Spot {
  x: number;
  y: number;
}

/** The first moment at which a thing is not where it was in the reference. */
export interface Difference {
  look: string;
  atMs: number;
  found?: Spot;
  expected?: Spot;
}

/** A fixed step may fall either side of a frame, and an input either side of a step. */
const SLACK_MS = 40;
const SLACK_PX = 4;
/** Later in a thing's life, collisions turn one step's difference into any difference. */
const YOUTH_MS = 400;
/** Several loops draw one frame's several positions within this. */
const SAME_FRAME_MS = 2;
const MIN_MOVES = 5;

function spotAt({ timesMs, xs, ys }: Track, atMs: number): Spot {
  const index = Math.max(
    0,
    timesMs.findLastIndex((timeMs) => timeMs <= atMs),
  );
  return { x: xs[index] ?? 0, y: ys[index] ?? 0 };
}

const distance = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.y - b.y);

function passes(track: Track, spot: Spot, atMs: number): boolean {
  const times = [atMs - SLACK_MS, ...track.timesMs.filter((timeMs) => Math.abs(timeMs - atMs) <= SLACK_MS)];
  return times.some((timeMs) => distance(spotAt(track, timeMs), spot) <= SLACK_PX);
}

/** The first early moment of a track at which none of the others is in its place. */
function strays(track: Track, others: Track[]): number | undefined {
  const bornMs = track.timesMs[1] ?? 0;
  return track.timesMs
    .filter((timeMs) => timeMs <= bornMs + YOUTH_MS)
    .find((timeMs) => !others.some((other) => passes(other, spotAt(track, timeMs), timeMs)));
}

/** For each look that moves otherwise than in the reference, the first difference; earliest first. */
export function differences(reference: Motion, other: Motion): Difference[] {
  const looks = new Set([...reference.tracks, ...other.tracks].map(({ look }) => look));
  const firsts = [...looks].flatMap((look) => {
    const [wanted = [], seen = []] = [reference, other].map(({ tracks }) => tracks.filter((one) => one.look === look));
    const [tracks, against] = seen.length > 0 ? [seen, wanted] : [wanted, seen];
    const found = tracks.flatMap((track): Difference[] => {
      const atMs = strays(track, against);
      if (atMs === undefined) return [];
      const spot = spotAt(track, atMs);
      if (seen.length === 0) return [{ look, atMs, expected: spot }];
      const [expected] = wanted.map((one) => spotAt(one, atMs)).sort((a, b) => distance(a, spot) - distance(b, spot));
      return [{ look, atMs, found: spot, expected }];
    });
    return found.sort((a, b) => a.atMs - b.atMs).slice(0, 1);
  });
  return firsts.sort((a, b) => a.atMs - b.atMs);
}

/** What differs from mount 2 in at least half of the later mounts, with the first mount in which it does. */
export function staleLooks([, second, ...later]: Motion[]): (Difference & { mount: number })[] {
  if (!second) return [];
  const all = later.flatMap((motion, index) =>
    differences(second, motion).map((one) => ({ ...one, mount: index + 3 })),
  );
  return all.filter((one) => {
    const ofLook = all.filter(({ look }) => look === one.look);
    return ofLook[0] === one && ofLook.length * 2 >= later.length;
  });
}

/** Speeds from frame to frame, in px/ms. Their median is blind to a bounce, a wrap-around and time spent at a wall. */
function speedsOf(track: Track): number[] {
  const frames = track.timesMs.filter(
    (timeMs, index) => (track.timesMs[index + 1] ?? Infinity) - timeMs > SAME_FRAME_MS,
  );
  return frames
    .slice(1)
    .map((toMs, index) => {
      const fromMs = frames[index] ?? 0;
      return distance(spotAt(track, fromMs), spotAt(track, toMs)) / (toMs - fromMs);
    })
    .filter((speed) => speed > 0);
}

/** How many times faster than in the reference each look moves that moves in both. */
export function speedRatios(reference: Motion, other: Motion): Map<string, number> {
  const ratios = new Map<string, number>();
  for (const look of new Set(reference.tracks.map((track) => track.look))) {
    const [before = [], after = []] = [reference, other].map(({ tracks }) =>
      tracks.filter((track) => track.look === look).flatMap(speedsOf),
    );
    if (Math.min(before.length, after.length) >= MIN_MOVES) ratios.set(look, median(after) / median(before));
  }
  return ratios;
}

/** How far the things of a look got from where they began, by then. */
export const travel = ({ tracks }: Motion, look: string, untilMs: number): number =>
  Math.max(
    0,
    ...tracks.filter((one) => one.look === look).map((one) => distance(spotAt(one, 0), spotAt(one, untilMs))),
  );
