import type { CallCounts, CountedFunction } from '../model/call-counts.ts';

/** Code that ran fewer times than this in normal play has no known rate, and fewer extra runs are chance. */
const MIN_RUNS = 4;

/** A function or a block, which can be looked up in any counts of the same document. */
export interface Code {
  key: string;
  owner: CountedFunction;
  offset: number;
}

/** V8 lists a block only where its count differs from its parent's, so the innermost range that holds it counts. */
export const runsOf = ({ key, offset }: Code, { functions }: CallCounts): number =>
  functions.get(key)?.ranges.findLast(({ startOffset, endOffset }) => startOffset <= offset && offset < endOffset)
    ?.count ?? 0;

export const wholeOf = (code: Code): Code => ({ ...code, offset: code.owner.ranges[0].startOffset });

/** How much normal play the runs in `counts` stand for. */
export const playMsOf = (code: Code, counts: CallCounts, usual: CallCounts): number =>
  (runsOf(code, counts) / runsOf(code, usual)) * usual.durationMs;

/**
 * The code that runs regularly in `usual`, and that in `counts` did at least `minMs` of play more than `allowedMs`. Code that
 * ran as often as it would have in play is the game's step. That tells many normal steps in one frame from one huge step.
 */
export function surgingCode(usual: CallCounts, counts: CallCounts, allowedMs: number, minMs: number): Code[] {
  return [...counts.functions]
    .flatMap(([key, owner]) => owner.ranges.map(({ startOffset }) => ({ key, owner, offset: startOffset })))
    .filter((code) => {
      const usualRuns = runsOf(code, usual);
      const extraMs = playMsOf(code, counts, usual) - allowedMs;
      return usualRuns >= MIN_RUNS && extraMs >= minMs && (extraMs / usual.durationMs) * usualRuns >= MIN_RUNS;
    });
}
