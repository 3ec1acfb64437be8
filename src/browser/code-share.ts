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
      // A function that has not run is listed without those inside it. The script's own top level may be forgotten.
      const unused = ranges.filter(({ count, startOffset }) => count === 0 && startOffset > 0);
      return {
        url,
        length,
        used: unused.reduce((left, { startOffset, endOffset }) => left - endOffset + startOffset, length),
      };
    });
}
