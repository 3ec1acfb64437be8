import type { Absence, Growth } from '../../model/recordings/absences.ts';
import type { Motion } from '../../model/track.ts';
import type { Gap } from './crossings.ts';
import { SHORT_MS } from './evidence.ts';

/** Growth below this share of what was there before is scenery coming into view. */
const MIN_GROWTH_SHARE = 0.25;

export interface PileUp extends Growth {
  trial: Absence;
  confirmed: boolean;
  /** There were absences enough to confirm it. */
  tested: boolean;
}

/** The looks of which clearly more are drawn just after the gap than ever before it. */
export function growthOf({ populations }: Motion, { leftMs, settledMs }: Gap): Growth[] {
  return populations.flatMap(({ look, counts }) => {
    const before = Math.max(0, ...counts.filter(([atMs]) => atMs <= leftMs).map(([, count]) => count));
    const added = (counts.findLast(([atMs]) => atMs <= settledMs)?.[1] ?? 0) - before;
    return added > MIN_GROWTH_SHARE * before ? [{ look, added }] : [];
  });
}

/** Growth in the longest absence. It is `confirmed` when every other absence added its share of the same look. */
export function pileUpOf(trials: Absence[], minAdded: number): PileUp | undefined {
  const hidden = trials.filter(({ kind, unthrottled }) => kind === 'chrome' && !unthrottled);
  const longestMs = Math.max(...hidden.map(({ durationMs }) => durationMs));
  const long = hidden.filter(({ durationMs }) => durationMs > SHORT_MS);
  const showProportion = (some: Absence[]): boolean =>
    some.length > 2 && some.some(({ durationMs }) => durationMs < longestMs / 2);
  const tested = showProportion(long);

  function isConfirmed({ look, added }: Growth): boolean {
    const addedIn = ({ growth }: Absence): number => growth.find((each) => each.look === look)?.added ?? 0;
    const dueIn = ({ durationMs }: Absence): number => (added * durationMs) / longestMs;
    return (
      hidden.every((trial) => addedIn(trial) <= 2 * dueIn(trial) + 1) &&
      showProportion(long.filter((trial) => addedIn(trial) > dueIn(trial) / 2))
    );
  }

  return hidden
    .filter(({ durationMs }) => durationMs === longestMs)
    .flatMap((trial) => trial.growth.map((growth) => ({ ...growth, trial, confirmed: isConfirmed(growth), tested })))
    .filter(({ added }) => added >= minAdded)
    .sort((a, b) => Number(b.confirmed) - Number(a.confirmed) || b.added - a.added)[0];
}
