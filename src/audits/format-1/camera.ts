import { indexAt, valueAt } from '../../analysis/path.ts';
import type { Segment } from '../../analysis/segments.ts';
import type { Round, Run } from '../../model/recordings/format-1.ts';
import type { Motion, Track } from '../../model/track.ts';
import { type Drift, driftsIn } from './drifts.ts';
import { excessOf, type Mover, moversOf } from './movers.ts';

/** This many entities in step with one are scenery, or a display that rides on the camera. */
const CROWD = 3;
const MIN_PLAYER_MS = 400;
/** While the camera flies in at the start, the player may be timed only later. */
const MIN_PLAYER_ELSEWHERE_MS = 2000;
const STEADY = 0.07;

/** The way that the scenery went, from whichever of its tracks had the most in step with it at each time. */
function sceneryOf({ tracks }: Motion): Track | undefined {
  const crowds = tracks.filter(({ followers }) => followers >= CROWD).sort((a, b) => b.followers - a.followers);
  if (!crowds[0]) return undefined;
  const timesMs = [...new Set(crowds.flatMap((track) => track.timesMs))].sort((a, b) => a - b);
  const along = (channel: 'xs' | 'ys'): number[] => {
    let total = 0;
    return timesMs.map((timeMs, at) => {
      const beforeMs = timesMs[at - 1] ?? timeMs;
      const lead = crowds.find((track) => (track.timesMs[0] as number) <= beforeMs && track.lastSeenMs >= timeMs);
      total += lead ? valueAt(lead, channel, timeMs) - valueAt(lead, channel, beforeMs) : 0;
      return total;
    });
  };
  return { ...crowds[0], timesMs, xs: along('xs'), ys: along('ys') };
}

function againstScenery(motion: Motion): Motion {
  const scenery = sceneryOf(motion);
  if (!scenery) return motion;
  const tracks = motion.tracks.map((track): Track => {
    // An entity that stands still on the screen has no points, though the scenery moves past it.
    const later = scenery.timesMs.filter(
      (timeMs) => timeMs > (track.timesMs[0] as number) && timeMs <= track.lastSeenMs,
    );
    const timesMs = [...new Set([...track.timesMs, ...later])].sort((a, b) => a - b);
    const along = (channel: 'xs' | 'ys'): number[] =>
      timesMs.map((timeMs) => valueAt(track, channel, timeMs) - valueAt(scenery, channel, timeMs));
    return { ...track, timesMs, xs: along('xs'), ys: along('ys'), angles: timesMs.map(() => 0) };
  });
  return { ...motion, tracks };
}

const worlds = new WeakMap<Round, Round>();

/** The round as it went in the game's world, and not on the screen. */
function inWorld(round: Round): Round {
  const convert = (run: Run): Run => ({ ...run, motions: run.motions.slice(0, 2).map(againstScenery) });
  const world = worlds.get(round) ?? { baseline: convert(round.baseline), others: round.others.map(convert) };
  worlds.set(round, world);
  return world;
}

function slowsDown(segment: Segment): boolean {
  const stepAt = (timeMs: number): number => {
    const [from, to] = [indexAt(segment, timeMs), indexAt(segment, timeMs + 100)];
    return Math.hypot(
      (segment.xs[to] as number) - (segment.xs[from] as number),
      (segment.ys[to] as number) - (segment.ys[from] as number),
    );
  };
  const startMs = segment.timesMs[0] as number;
  return stepAt(startMs + 300) < 0.7 * stepAt(startMs);
}

/** Whether a drift is only that of a camera which eases after a player who keeps time. */
export function isCameraEasing(round: Round, drift: Drift, steered: string[], tolerance: number): boolean {
  const { movers, worstHz, ratios, look } = drift;
  const isPerFrame = Math.abs(Math.log(((ratios.get(worstHz) as number) * round.baseline.rateHz) / worstHz)) < STEADY;
  if (isPerFrame && !movers.some(({ segment }) => slowsDown(segment))) return false;
  const keepsTime = (mover: Mover): boolean => {
    // The long phase is played at one rate only.
    const pace = mover.paces.get(worstHz) ?? [...mover.paces.values()].at(-1);
    const leastMs = mover.phase === movers[0]?.phase ? MIN_PLAYER_MS : MIN_PLAYER_ELSEWHERE_MS;
    return (
      !!pace && pace.durationMs >= leastMs && excessOf(mover, pace) < tolerance && mover.segment.track.followers < CROWD
    );
  };
  const inCrowds = movers.filter(({ segment }) => segment.track.followers >= CROWD);
  const isCrowd = inCrowds.length >= movers.length / 2;
  if (isCrowd && moversOf(round, steered).some((mover) => mover.steered && keepsTime(mover))) return true;
  if (!round.baseline.motions.some(sceneryOf)) return false;
  const world = inWorld(round);
  const drifting = driftsIn(world, steered, tolerance).map((each) => each.look);
  // Where the scenery is what answers the keys, the player is whatever keeps time against it.
  const isPlayer = (mover: Mover): boolean => mover.steered || (isCrowd && steered.includes(look));
  return (
    moversOf(world, steered).some(
      (mover) => isPlayer(mover) && keepsTime(mover) && !drifting.includes(mover.segment.track.look),
    ) &&
    (isCrowd || !drifting.includes(look))
  );
}
