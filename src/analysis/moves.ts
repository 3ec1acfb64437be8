import type { Motion, Track } from '../model/track.ts';
import { sum } from './statistics.ts';

/** One change of an entity's place. */
export interface Move {
  atMs: number;
  dx: number;
  dy: number;
  px: number;
}

/** The moves made after `fromMs` and by `untilMs`. */
export function movesOf({ timesMs, xs, ys }: Track, fromMs = -Infinity, untilMs = Infinity): Move[] {
  const moves: Move[] = [];
  timesMs.forEach((atMs, index) => {
    if (index === 0 || atMs <= fromMs || atMs > untilMs) return;
    const dx = (xs[index] ?? 0) - (xs[index - 1] ?? 0);
    const dy = (ys[index] ?? 0) - (ys[index - 1] ?? 0);
    if (dx !== 0 || dy !== 0) moves.push({ atMs, dx, dy, px: Math.hypot(dx, dy) });
  });
  return moves;
}

/** The moves as one. */
export function netOf(moves: Move[]): Omit<Move, 'atMs'> {
  const dx = sum(moves.map((move) => move.dx));
  const dy = sum(moves.map((move) => move.dy));
  return { dx, dy, px: Math.hypot(dx, dy) };
}

/** In pixels a millisecond, from the first move to the last, so that it holds for an entity that moves in rare hops. */
export function speedOf(moves: Move[]): number {
  const spanMs = (moves.at(-1)?.atMs ?? 0) - (moves[0]?.atMs ?? 0);
  return spanMs > 0 ? sum(moves.slice(1).map(({ px }) => px)) / spanMs : 0;
}

export const anythingMoved = ({ tracks }: Motion, fromMs?: number, untilMs?: number): boolean =>
  tracks.some((track) => movesOf(track, fromMs, untilMs).length > 0);

/** The tracks that showed one of a control's looks. */
export function tracksOf({ tracks }: Motion, control: Pick<Track, 'look' | 'otherLooks'> | undefined): Track[] {
  const looks = new Set(control && [control.look, ...control.otherLooks]);
  return tracks.filter(({ look, otherLooks }) => looks.has(look) || otherLooks.some((other) => looks.has(other)));
}

type Looks = Pick<Track, 'look' | 'otherLooks'>;

/** What only bobs on the spot is not being steered. */
const MIN_STEERED_PX = 8;

/** Whether something with one of these looks went somewhere or turned after `fromMs`. */
export function isActive(motion: Motion, looks: Looks, fromMs: number): boolean {
  return tracksOf(motion, looks).some((track) => {
    const moves = movesOf(track, fromMs);
    const turns = track.angles.at(-1) !== track.angles[0] && (track.timesMs.at(-1) as number) > fromMs;
    return turns || moves.some((_, count) => netOf(moves.slice(0, count + 1)).px >= MIN_STEERED_PX);
  });
}

/** Whether the one entity with these looks went one way in the first stretch, and the other way in the second. */
export function turnsBack(first: Motion, second: Motion, looks: Looks): boolean {
  const [there, back] = [first, second].map((motion) => {
    const [track, another] = tracksOf(motion, looks);
    return netOf(track && !another ? movesOf(track) : []);
  }) as [Omit<Move, 'atMs'>, Omit<Move, 'atMs'>];
  return Math.min(there.px, back.px) >= MIN_STEERED_PX && there.dx * back.dx + there.dy * back.dy < 0;
}
