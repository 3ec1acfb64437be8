import type { CallCounts } from '../model/call-counts.ts';
import type { Motion, Track } from '../model/track.ts';
import { movesOf } from './moves.ts';
import { valueAt } from './path.ts';
import { sum } from './statistics.ts';
import { runsOf } from './surges.ts';

/** How much of each thing happened: `swerve ship.png xs+`, `born #f00 box`, `number # coins`. */
export type Effects = Map<string, number>;

/** A short stretch of play with one input in it, or with none. */
export interface Sample {
  effects: Effects;
  code?: CallCounts;
}

/** An effect is an input's when it follows this many uses of it... */
export const HITS = 3;
/** ...each time larger by this factor than it is in all but this share of the samples without the input. */
const MARGIN = 1.5;
const CHANCE = 0.1;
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
    if (moves.length >= GLIDE_MOVES || turnPx > 0)
      note(`glide ${track.look}`, sum(moves.map(({ px }) => px)) + turnPx, MIN_GLIDE_PX);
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

function isBeyondChance(amounts: number[], usual: number[], hits: number): boolean {
  const least = amounts.toSorted((a, b) => b - a)[hits - 1] ?? 0;
  return least > 0 && usual.filter((amount) => MARGIN * amount >= least).length <= CHANCE * usual.length;
}

/** The effects that stand out from the background in at least `hits` of an input's samples. */
export function effectsOf(samples: Sample[], background: Sample[], hits: number): string[] {
  const amounts = (some: Sample[], name: string): number[] => some.map(({ effects }) => effects.get(name) ?? 0);
  return [...new Set(samples.flatMap(({ effects }) => [...effects.keys()]))].filter((name) =>
    isBeyondChance(amounts(samples, name), amounts(background, name), hits),
  );
}

/** Whether some code ran in at least `hits` of an input's samples that never runs in the background. */
export function runsOwnCode(samples: Sample[], background: Sample[], hits: number): boolean {
  const [used, usual] = [samples, background].map((some) => some.flatMap(({ code }) => code ?? [])) as [
    CallCounts[],
    CallCounts[],
  ];
  return [...new Map(used.flatMap(({ functions }) => [...functions]))].some(([key, owner]) => {
    // A block that ran as often as its parent is listed only in the samples where it did not.
    const ranges = [...used, ...usual].flatMap(({ functions }) => functions.get(key)?.ranges ?? []);
    return [...new Set(ranges.map(({ startOffset }) => startOffset))].some((offset) => {
      const ran = (counts: CallCounts): boolean => runsOf({ key, owner, offset }, counts) > 0;
      return !usual.some(ran) && used.filter(ran).length >= hits;
    });
  });
}
