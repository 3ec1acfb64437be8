import type { TapRun } from '../../model/recordings/format-1.ts';

/** How many actions each tap made. Where the reference run makes exactly one entity a tap, entities are counted. */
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

/** Unlike `oddShare`, it does not put the last unanswered taps down to the end of the game. */
export const fullOddShare = (run: TapRun, baseline: TapRun): number =>
  actionsOf(run, baseline).filter((count) => count !== 1).length / run.answers.length;
