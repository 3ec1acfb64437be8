import type { FrameRun } from '../model/recordings/timed-play.ts';
import type { Motion, Track } from '../model/track.ts';
import { movesOf } from './moves.ts';
import { travellers } from './path.ts';
import { median, sum, weightedMedian } from './statistics.ts';

/** A longer wait between two moves is a rest or a hop on a grid. This allows for 20 steps a second. */
const MAX_WAIT_MS = 60;
const MIN_MOVING_MS = 250;
/** A thing that moves by one whole pixel at a time waits for the next pixel, not for the next step. */
const SNAP_PX = 1.5;

export interface Repeats {
  look: string;
  /** Of the frames shown while it moved, those that showed it where it already was. */
  share: number;
  movesPerSecond: number;
  movingMs: number;
}

function repeatsIn(track: Track, rateHz: number): Repeats[] {
  const moves = movesOf(track);
  const waitsMs = moves.slice(1).map(({ atMs }, index) => atMs - (moves[index]?.atMs ?? 0));
  const brief = waitsMs.filter((waitMs) => waitMs <= MAX_WAIT_MS);
  const movingMs = sum(brief);
  const snaps = median(moves.map(({ px }) => px)) < SNAP_PX && moves.every(({ dx, dy }) => Number.isInteger(dx + dy));
  if (movingMs < MIN_MOVING_MS || track.witness === 'pixels') return [];
  const movesPerSecond = (1000 * brief.length) / movingMs;
  const share = Math.max(0, 1 - movesPerSecond / rateHz);
  return [{ look: track.look, share: snaps ? 0 : share, movesPerSecond, movingMs }];
}

/** For each thing that travels steadily, how many frames it stood still in. */
export const repeatsOf = (motion: Pick<Motion, 'tracks'>, rateHz: number): Repeats[] =>
  travellers(motion).flatMap((track) => repeatsIn(track, rateHz));

/** The entity whose share of repeated frames most of the motion has. Every audit that states updates a second uses it. */
export function typicalRepeats({ rateHz, motions }: FrameRun): (Repeats & { rateHz: number })[] {
  const repeats = motions.flatMap((motion) => repeatsOf(motion, rateHz));
  const share = weightedMedian(repeats.map((each) => ({ value: each.share, weight: each.movingMs })));
  const typical = repeats.find((each) => each.share === share);
  return typical ? [{ rateHz, ...typical }] : [];
}
