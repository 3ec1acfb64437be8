import type { CallCounter } from '../../browser/coverage.ts';
import type { CallCounts } from '../../model/call-counts.ts';
import type { CallFrame } from '../../model/source.ts';

/** `now - last`, `timestamp - this.previousTime`, `Date.now() - then`, `delta = now - this.time`. */
const DELTA =
  /(?:now|time|stamp|current|start|\bts?\b)[\w$]*(?:\(\))?\s*-\s*\(?\s*(?:[\w$]+\.)*[\w$]*?(?:last|prev|old|then|before|start)|\b(?:dt|delta\w*)\s*=\s*\(?\s*[\w.]*(?:now|time|stamp)[\w()]*\s*-/i;
const LOOP_RUNS = 4;

/** The places where code that runs in every frame takes one time from another, likeliest first. */
export async function findDeltas(counter: CallCounter, { functions }: CallCounts): Promise<CallFrame[]> {
  const found: { frame: CallFrame; rank: number }[] = [];
  for (const owner of functions.values()) {
    const { startOffset, endOffset, count } = owner.ranges[0];
    if (count < LOOP_RUNS) continue;
    const body = (await counter.textOf(owner.scriptId)).slice(startOffset, endOffset);
    const index = body.search(DELTA);
    if (index < 0) continue;
    const rank = Number(/AnimationFrame|AnimFrame/.test(body)) + Number(/\b(dt|delta|elapsed)/i.test(body));
    found.push({ frame: await counter.frameAt(owner, startOffset + index), rank });
  }
  return found.sort((a, b) => b.rank - a.rank).map(({ frame }) => frame);
}
