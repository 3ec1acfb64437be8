import type { Motion, Track } from '../model/track.ts';
import { compareMotion } from './compare-speeds.ts';
import { groupBy } from './group-by.ts';
import { valueAt } from './path.ts';

export interface Spot {
  x: number;
  y: number;
}

/** The first moment at which an entity is not where it was in the reference. */
interface Difference {
  look: string;
  atMs: number;
  found?: Spot;
  expected?: Spot;
}

export interface StaleLook extends Difference {
  mount: number;
}

/** A fixed step may fall either side of a frame, and an input either side of a step. */
const SLACK_MS = 40;
const SLACK_PX = 4;
/** Later in an entity's life, collisions turn one step's difference into any difference. */
const YOUTH_MS = 400;

const spotAt = (track: Track, atMs: number): Spot => ({ x: valueAt(track, 'xs', atMs), y: valueAt(track, 'ys', atMs) });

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
function differences(reference: Motion, other: Motion): Difference[] {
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

/**
 * What differs from mount 2 in at least half of the later mounts, with the first mount in which it does. Mount 1 is no
 * reference, since it also loads and compiles.
 */
export function staleLooks([, second, ...later]: Motion[]): StaleLook[] {
  if (!second) return [];
  const all = later.flatMap((motion, index) =>
    differences(second, motion).map((one) => ({ ...one, mount: index + 3 })),
  );
  return [...groupBy(all, ({ look }) => look).values()]
    .filter((ofLook) => ofLook.length * 2 >= later.length)
    .map(([first]) => first);
}

/** The first such difference that a first mount at another time of day, the control, does not show too. */
export function staleBeyondChance(motions: Motion[], control: Motion): StaleLook | undefined {
  const byChance = new Set(differences(motions[0] ?? control, control).map(({ look }) => look));
  return staleLooks(motions).find(({ look }) => !byChance.has(look));
}

/** How many times faster than in the reference each look moves that goes the same way in both. */
export const speedRatios = (reference: Motion, other: Motion): Map<string, number> =>
  new Map(compareMotion(reference, other).map(({ look, ratio }) => [look, ratio]));

/** How far the entities of a look got from where they began, by then. */
export const travel = ({ tracks }: Motion, look: string, untilMs: number): number =>
  Math.max(
    0,
    ...tracks.filter((one) => one.look === look).map((one) => distance(spotAt(one, 0), spotAt(one, untilMs))),
  );
