import { type Code, playMsOf, runsOf, surgingCode, wholeOf } from '../../analysis/surges.ts';
import type { CallCounter } from '../../browser/coverage.ts';
import type { CallCounts } from '../../model/call-counts.ts';
import type { Surge } from '../../model/recordings/absences.ts';

const MIN_SURGE_MS = 200;
/** Of each stretch. Loops and rare code come first, since the step is the outermost of what surges. */
const MAX_SURGES = 30;

export interface Stretches {
  usual: CallCounts;
  away: CallCounts;
  back: CallCounts;
  later: CallCounts;
}

/** The code that ran while the player was away, or more than usual after the return. */
export async function findSurges(counter: CallCounter, { usual, away, back, later }: Stretches): Promise<Surge[]> {
  const extraMs = (code: Code, counts: CallCounts): number =>
    Math.max(0, playMsOf(code, counts, usual) - (counts === away ? 0 : counts.durationMs));

  const surging = new Map<string, Omit<Surge, 'at'> & { code: Code }>();
  for (const counts of [later, away, back]) {
    const found = surgingCode(usual, counts, counts === away ? 0 : counts.durationMs, MIN_SURGE_MS)
      .map((code) => ({
        code,
        isLoop: extraMs(wholeOf(code), counts) < extraMs(code, counts) / 4,
        usualPerSecond: (1000 * runsOf(code, usual)) / usual.durationMs,
        awayMs: Math.round(extraMs(code, away)),
        backMs: Math.round(extraMs(code, back)),
        laterMs: Math.round(extraMs(code, later)),
      }))
      .sort((a, b) => Number(b.isLoop) - Number(a.isLoop) || a.usualPerSecond - b.usualPerSecond);
    for (const surge of found.slice(0, MAX_SURGES)) surging.set(`${surge.code.key}:${surge.code.offset}`, surge);
  }
  return Promise.all(
    [...surging.values()].map(async ({ code, ...surge }) => ({
      ...surge,
      at: await counter.frameAt(code.owner, code.offset),
    })),
  );
}
