import type { Spender } from '../analysis/profile.ts';
import { sum } from '../analysis/statistics.ts';
import type { Hotspot } from '../model/profile.ts';
import type { GatherContext } from './gatherer.ts';

const MOST_HOTSPOTS = 5;

export function locateHotspots(context: GatherContext, spenders: Spender[]): Promise<Hotspot[]> {
  const total = sum(spenders.map(({ amount }) => amount));
  return Promise.all(
    spenders.slice(0, MOST_HOTSPOTS).map(async ({ amount, stack }) => {
      const [own, source] = await Promise.all([context.locate([stack[0]]), context.locate(stack)]);
      return { name: own?.functionName || stack[0].functionName || '(anonymous)', share: amount / total, source };
    }),
  );
}
