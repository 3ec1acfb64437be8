import type { Absence } from '../../model/recordings/absences.ts';
import { SHORT_MS } from './evidence.ts';

export interface PileUp {
  look: string;
  added: number;
  trial: Absence;
}

/** Growth in the longest absence. It is `confirmed` when a shorter one added a few too, but far fewer. */
export function pileUpOf(trials: Absence[], minAdded: number): (PileUp & { confirmed: boolean }) | undefined {
  const hidden = trials.filter(({ kind }) => kind === 'chrome');
  const longestMs = Math.max(...hidden.map(({ durationMs }) => durationMs));
  const piles = hidden
    .filter(({ durationMs, unthrottled }) => durationMs === longestMs && !unthrottled)
    .flatMap((trial) => trial.growth.map((growth) => ({ ...growth, trial })))
    .filter(({ added }) => added >= minAdded)
    .map((pile) => ({
      ...pile,
      confirmed: hidden.some(({ durationMs, growth }) => {
        const share = (growth.find(({ look }) => look === pile.look)?.added ?? 0) / pile.added;
        const expected = durationMs / longestMs;
        return durationMs > SHORT_MS && expected < 0.5 && share > expected / 2 && share < expected * 2;
      }),
    }));
  return piles.sort((a, b) => Number(b.confirmed) - Number(a.confirmed) || b.added - a.added)[0];
}
