import type { Control } from '../model/recordings/gameplay.ts';
import type { Answer, TapRun } from '../model/recordings/taps.ts';
import type { Motion } from '../model/track.ts';
import { movesOf, netOf, tracksOf } from './moves.ts';

/** An answer comes within this time of the press. Two such windows before it show what happens with no tap. */
export const WINDOW_MS = 130;
const MIN_TURN_PX = 2;
/** A change of course is this many times the one that gravity or friction made just before. */
const TURN_FACTOR = 2.5;

export function answerOf(motion: Motion, control: Control, pressedMs: number): Answer {
  const [earlier, before, after] = [-2, -1, 0].map((index) => pressedMs + index * WINDOW_MS) as [
    number,
    number,
    number,
  ];
  const turned = tracksOf(motion, control)
    .filter((track) => track.lastSeenMs >= after + WINDOW_MS / 2)
    .some((track) => {
      const stride = (fromMs: number) => netOf(movesOf(track, fromMs, fromMs + WINDOW_MS));
      const [a, b, c] = [stride(earlier), stride(before), stride(after)];
      // A window holds one step more or fewer by chance, which is a seventh of it at 60 steps a second.
      const usualPx = Math.max(Math.hypot(b.dx - a.dx, b.dy - a.dy), b.px / 7);
      // A flap works against gravity, so it shows best against the course that gravity would have given.
      const offCoursePx = Math.hypot(c.dx - 2 * b.dx + a.dx, c.dy - 2 * b.dy + a.dy);
      return Math.max(Math.hypot(c.dx - b.dx, c.dy - b.dy), offCoursePx) > TURN_FACTOR * usualPx + MIN_TURN_PX;
    });
  const births = motion.populations
    .filter((population) => population.look === control.look)
    .flatMap(({ birthsMs }) => birthsMs);
  const bornFrom = (fromMs: number): number => births.filter((ms) => ms > fromMs && ms <= fromMs + WINDOW_MS).length;
  return { turned, born: Math.max(0, bornFrom(after) - bornFrom(before)) };
}

/** How many actions each tap made. Where the baseline makes exactly one thing a tap, things are counted. */
export function actionsOf({ answers }: TapRun, baseline: TapRun): number[] {
  const makesOne = baseline.answers.every(({ born }) => born === 1);
  return answers.map(({ turned, born }) => (makesOne ? born : Number(turned || born > 0)));
}

/** Unless the game is known to have gone on, the taps after the last answer may have come after its end. */
export function actionsWhileAlive(run: TapRun, baseline: TapRun): number[] {
  const actions = actionsOf(run, baseline);
  return run.survived ? actions : actions.slice(0, actions.findLastIndex(Boolean) + 1);
}

export const isReliable = (baseline: TapRun): boolean => actionsOf(baseline, baseline).every((count) => count === 1);

/** The share of taps, while the game was alive, that did not act exactly once. */
export function oddShare(run: TapRun, baseline: TapRun): number {
  const actions = actionsWhileAlive(run, baseline);
  return actions.filter((count) => count !== 1).length / (actions.length || 1);
}
