import type { CostCalls } from '../../model/calls/cost.ts';
import type { Realm } from '../realm.ts';
import { benchmark } from './benchmark.ts';
import { muteDraws } from './mute-draws.ts';
import { createStopwatch } from './stopwatch.ts';
import { storageState } from './storage.ts';

export function installCost(realm: Realm): CostCalls {
  const { options, clock, isWorker } = realm;
  const stopwatch = createStopwatch(realm);
  if (!options.probes && !options.paint) muteDraws(clock, stopwatch.countDraw);
  return {
    timeFrames: stopwatch.start,
    frameTimes: stopwatch.read,
    benchmark: () => (isWorker || window !== top ? null : benchmark()),
    storageState,
  };
}
