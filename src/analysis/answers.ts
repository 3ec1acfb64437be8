import type { Control } from '../model/recordings/gameplay.ts';
import type { Answer } from '../model/recordings/taps.ts';
import type { Motion, Track } from '../model/track.ts';
import { tracksOf } from './moves.ts';
import { type Channel, valueAt } from './path.ts';
import { findSlung } from './response.ts';

/** An answer comes within this time of the press. Two such windows before it show what happens with no tap. */
export const WINDOW_MS = 130;
/** An entity that is drawn on whole pixels is this far off its course by chance, and a smooth one a tenth of that. */
const MIN_TURN_PX = 2;
/** A change of course is this many times the one that gravity or friction made just before. */
const TURN_FACTOR = 2.5;
const OFF_COURSE_WEIGHT = 1.5;

/** An entity on a grid turns only at the next cell, so a key that steers gets twice as long. */
export const answerMsOf = ({ kind }: Control): number => (kind === 'hold' ? 2 : 1) * WINDOW_MS;

function finestStepPx(track: Track, channel: Channel): number {
  const values = track.timesMs.map((timeMs) => valueAt(track, channel, timeMs));
  return Math.min(...values.map((value, at) => Math.abs(value - (values[at - 1] ?? value)) || Infinity));
}

/** Each axis is looked at alone: a jumper's bounce says nothing of a step to the side. */
function turns(track: Track, channel: Channel, pressedMs: number, answerMs: number): boolean {
  const stride = (fromMs: number, forMs = WINDOW_MS): number =>
    valueAt(track, channel, fromMs + forMs) - valueAt(track, channel, fromMs);
  const [earlier, before, after] = [-2, -1, 0].map((index) => stride(pressedMs + index * WINDOW_MS)) as [
    number,
    number,
    number,
  ];
  // A window holds one step more or fewer by chance, which is a seventh of it at 60 steps a second.
  const usualPx = Math.max(Math.abs(before - earlier), Math.abs(before) / 7);
  const chancePx = Math.max(MIN_TURN_PX / 10, Math.min(MIN_TURN_PX, 2 * finestStepPx(track, channel)));
  const changesPx = [
    after - before,
    // A flap works against gravity. With gravity's part taken out, a smaller change is as telling.
    OFF_COURSE_WEIGHT * (after - before - (before - earlier)),
    stride(pressedMs + answerMs - WINDOW_MS) - before,
    // A tilt is over as soon as the key is up.
    stride(pressedMs, WINDOW_MS / 2) - before / 2,
  ];
  return changesPx.some((changePx) => Math.abs(changePx) > TURN_FACTOR * usualPx + chancePx);
}

export function answerOf(motion: Motion, control: Control, pressedMs: number): Answer {
  if (control.kind === 'gesture')
    return { turned: control.steps.some((drag) => findSlung(motion, drag, pressedMs)), born: 0 };
  const [before, after] = [pressedMs - WINDOW_MS, pressedMs];
  const channels: Channel[] = control.kind === 'hold' ? ['xs', 'ys', 'angles'] : ['xs', 'ys'];
  const turned = tracksOf(motion, control)
    .filter((track) => track.lastSeenMs >= after + WINDOW_MS / 2)
    .some((track) => channels.some((channel) => turns(track, channel, pressedMs, answerMsOf(control))));
  const births = motion.populations
    .filter((population) => population.look === control.look)
    .flatMap(({ birthsMs }) => birthsMs);
  const bornFrom = (fromMs: number): number => births.filter((ms) => ms > fromMs && ms <= fromMs + WINDOW_MS).length;
  return { turned, born: Math.max(0, bornFrom(after) - bornFrom(before)) };
}
