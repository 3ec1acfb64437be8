import { RUNTIME_URL } from '../model/page-api.ts';
import type { Session } from './session.ts';

/** How much of each script lies in functions that have run, in characters. V8 knows this with no counters, and roughly. */
export async function scriptUse({ cdp }: Session): Promise<{ url: string; length: number; used: number }[]> {
  await cdp.send('Profiler.enable');
  const { result } = await cdp.send('Profiler.getBestEffortCoverage');
  await cdp.send('Profiler.disable');
  return result
    .filter(({ url }) => /^https?:/.test(url) && url !== RUNTIME_URL)
    .map(({ url, functions }) => {
      const ranges = functions.flatMap(({ ranges: [whole] }) => whole ?? []);
      const length = Math.max(0, ...ranges.map(({ endOffset }) => endOffset));
      // The script's own top level may be forgotten. A function comes before those inside it, which count with it.
      let [used, unusedUntil] = [length, 0];
      for (const { count, startOffset, endOffset } of ranges) {
        if (count > 0 || startOffset === 0 || startOffset < unusedUntil) continue;
        used -= endOffset - startOffset;
        unusedUntil = endOffset;
      }
      return { url, length, used };
    });
}
