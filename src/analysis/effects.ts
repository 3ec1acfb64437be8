import type { Motion, Track } from '../model/track.ts';
import { movesOf } from './moves.ts';
import { changesBetween, valueAt } from './path.ts';
import { sum } from './statistics.ts';

/** How much of each thing happened: `swerve ship.png xs+`, `born #f00 box`, `number # coins`. */
export type Effects = Map<string, number>;

const MIN_SWERVE_PX = 3;
/** Fewer moves than this are a marker's hop, not a flight. */
const GLIDE_MOVES = 4;
const MIN_GLIDE_PX = 12;

/** What was drawn after `pressedMs` that the time before it did not lead up to. */
export function drawnEffects({ tracks, populations, durationMs }: Motion, pressedMs: number): Effects {
  const effects: Effects = new Map();
  const note = (name: string, amount: number, floor = 1): unknown =>
    amount >= floor && effects.set(name, Math.max(amount, effects.get(name) ?? 0));
  const stride = (track: Track, channel: 'xs' | 'ys' | 'angles', fromMs: number): number =>
    valueAt(track, channel, fromMs + pressedMs) - valueAt(track, channel, fromMs);
  for (const track of tracks) {
    for (const channel of track.lastSeenMs >= Math.min(durationMs, 2 * pressedMs)
      ? (['xs', 'ys', 'angles'] as const)
      : []) {
      const swervePx = stride(track, channel, pressedMs) - stride(track, channel, 0);
      note(`swerve ${track.look} ${channel}${swervePx > 0 ? '+' : '-'}`, Math.abs(swervePx), MIN_SWERVE_PX);
    }
    const moves = movesOf(track, pressedMs);
    const turnPx = Math.abs(valueAt(track, 'angles', durationMs) - valueAt(track, 'angles', pressedMs));
    const glidePx = moves.length >= GLIDE_MOVES || turnPx > 0 ? sum(moves.map(({ px }) => px)) + turnPx : 0;
    note(`glide ${track.look}`, glidePx, MIN_GLIDE_PX);
    // The pieces that one input drops or throws may each have another look.
    if (glidePx >= MIN_GLIDE_PX && changesBetween(track, 0, pressedMs) === 0) note('glide from rest', 1);
    for (const look of track.otherLooks) note(`wears ${look}`, 1);
  }
  for (const { look, birthsMs, counts } of populations) {
    const born = birthsMs.filter((atMs) => atMs >= pressedMs).length;
    const before = counts.findLast(([atMs]) => atMs < pressedMs)?.[1] ?? 0;
    note(`born ${look}`, born);
    note(`gone ${look}`, before + born - (counts.at(-1)?.[1] ?? 0));
  }
  return effects;
}

const NUMBER = /\d+(?:\.\d+)?/g;

/** By how much the numbers in each line of text changed. */
export function numberEffects(before: string[], after: string[]): Effects {
  const numbersOf = (lines: string[]): Map<string, number[]> => {
    const numbers = new Map<string, number[]>();
    for (const line of lines) {
      const mask = line.replace(NUMBER, '#');
      numbers.set(mask, [...(numbers.get(mask) ?? []), ...(line.match(NUMBER) ?? []).map(Number)]);
    }
    return numbers;
  };
  const earlier = numbersOf(before);
  return new Map(
    [...numbersOf(after)].flatMap(([mask, values]) =>
      values.flatMap((value, order): [string, number][] => {
        const change = value - (earlier.get(mask)?.[order] ?? value);
        return change === 0 ? [] : [[`number ${mask} ${order}${change > 0 ? '+' : '-'}`, Math.abs(change)]];
      }),
    ),
  );
}
