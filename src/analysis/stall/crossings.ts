import type { Crossing } from '../../model/recordings/absences.ts';
import type { Control } from '../../model/recordings/gameplay.ts';
import type { Motion, Track } from '../../model/track.ts';
import { type Move, movesOf, netOf, speedOf, tracksOf } from '../moves.ts';

/** An absence's place in a recording. By `settledMs` the first frames back have been drawn. */
export interface Gap {
  leftMs: number;
  backMs: number;
  settledMs: number;
}

/** Speed and heading are taken from this many moves on either side of the gap. */
const RECENT_MOVES = 6;
/** A move is oversized from this many times the largest recent one: a grid mover may take two or three steps at once. */
const OVERSIZED = 3.5;
/** Slower things, and things that wobble on the spot, are decoration. */
const MIN_PX_PER_MS = 0.015;
const MIN_STRAIGHTNESS = 0.7;
const MIN_COSINE = 0.7;
const MIN_AXIS_SHARE = 0.3;
/** Past these counts, more things tell nothing new. */
const MAX_OF_LOOK = 12;
const MAX_CROSSINGS = 60;

type Vector = Omit<Move, 'atMs'>;

const isAhead = (heading: Vector, move: Vector): boolean =>
  heading.dx * move.dx + heading.dy * move.dy > MIN_COSINE * heading.px * move.px;

/** The last moves before the gap, if the thing was then travelling. */
function approachOf(track: Track, leftMs: number): Move[] | undefined {
  const moves = movesOf(track, -Infinity, leftMs).slice(-RECENT_MOVES);
  const [first, last] = [moves[0], moves.at(-1)];
  if (track.faint || !first || !last || speedOf(moves) < MIN_PX_PER_MS) return undefined;
  const periodMs = (last.atMs - first.atMs) / (moves.length - 1);
  const straight = netOf(moves.slice(1)).px >= MIN_STRAIGHTNESS * speedOf(moves) * (last.atMs - first.atMs);
  return straight && leftMs - last.atMs <= 2 * periodMs ? moves : undefined;
}

/** A sprite that shows another frame after a leap has a new track: one of its size that begins straight ahead. */
function continuationOf(track: Track, heading: Vector, tracks: Track[], gap: Gap): Move[] | undefined {
  const endsInGap = ({ lastSeenMs }: Track): boolean => lastSeenMs <= gap.settledMs;
  if (!endsInGap(track)) return movesOf(track, gap.leftMs);
  const ofItsSize = tracks.filter(({ width, height }) => width === track.width && height === track.height);
  const begun = ofItsSize.filter(({ timesMs: [firstMs = 0] }) => firstMs > gap.leftMs && firstMs <= gap.settledMs);
  const [next] = begun;
  if (!next || begun.length > 1 || ofItsSize.filter(endsInGap).length > 1) return undefined;
  const dx = (next.xs[0] ?? 0) - (track.xs.at(-1) ?? 0);
  const dy = (next.ys[0] ?? 0) - (track.ys.at(-1) ?? 0);
  const leap = { atMs: next.timesMs[0] ?? 0, dx, dy, px: Math.hypot(dx, dy) };
  return isAhead(heading, leap) ? [leap, ...movesOf(next)] : undefined;
}

const along = (axis: 'dx' | 'dy', move: Move): Move => ({
  ...move,
  dx: 0,
  dy: 0,
  [axis]: move[axis],
  px: Math.abs(move[axis]),
});

function leapAmong(approach: Move[], across: Move[], after: Move[], gap: Gap) {
  // A thing that speeds up during one long step covers it at its new speed.
  const speed = Math.max(speedOf(approach), speedOf(after));
  const usualPx = Math.max(...approach.map(({ px }) => px));
  const oversized = across.filter(({ px }) => px >= OVERSIZED * usualPx);
  const leap = oversized.toSorted((a, b) => b.px - a.px)[0];
  return {
    leapPx: Math.round(leap?.px ?? 0),
    leapMs: Math.round((leap?.px ?? 0) / speed),
    ahead: leap !== undefined && isAhead(netOf(approach), leap),
    awayLeapsMs: oversized.filter(({ atMs }) => atMs < gap.backMs).map(({ px }) => Math.round(px / speed)),
  };
}

function crossingOf(track: Track, approach: Move[], tracks: Track[], gap: Gap): Omit<Crossing, 'steered'> {
  const heading = netOf(approach);
  const onward = continuationOf(track, heading, tracks, gap);
  const across = (onward ?? movesOf(track, gap.leftMs)).filter(({ atMs }) => atMs <= gap.settledMs);
  const after = onward?.slice(across.length, across.length + RECENT_MOVES) ?? [];
  const whole = leapAmong(approach, across, after, gap);
  // A runner who jumps or falls keeps a steady speed along one axis alone.
  const onAxes = (['dx', 'dy'] as const)
    .filter((axis) => Math.abs(heading[axis]) >= MIN_AXIS_SHARE * heading.px)
    .map((axis) => {
      const project = (moves: Move[]): Move[] => moves.map((move) => along(axis, move));
      return leapAmong(project(approach), project(across), project(after), gap);
    });
  return {
    look: track.look,
    fate: !onward ? 'gone' : after.length > 0 ? 'moving' : 'still',
    ...(whole.ahead ? whole : (onAxes.find(({ ahead }) => ahead) ?? whole)),
    pace: speedOf(after) / speedOf(approach),
  };
}

/** What became of the things that were travelling when the gap began. */
export function crossingsOf(motion: Motion, gap: Gap, held?: Control): Crossing[] {
  const { tracks } = motion;
  const steered = new Set(tracksOf(motion, held));
  const seen = new Map<string, number>();
  return tracks
    .flatMap((track) => {
      const ofLook = seen.get(track.look) ?? 0;
      const approach = ofLook < MAX_OF_LOOK && approachOf(track, gap.leftMs);
      if (!approach) return [];
      seen.set(track.look, ofLook + 1);
      return [{ ...crossingOf(track, approach, tracks, gap), steered: steered.has(track) }];
    })
    .sort((a, b) => Number(b.steered) - Number(a.steered))
    .slice(0, MAX_CROSSINGS);
}
