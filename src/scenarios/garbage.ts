import { spenders } from '../analysis/profile.ts';
import { sum } from '../analysis/statistics.ts';
import { profileAllocation, profileTime } from '../browser/profiler.ts';
import { drive } from './drive.ts';
import { locateHotspots } from './hotspots.ts';
import type { Scenario } from './scenario.ts';

/** Code that is not yet optimised boxes every fraction, and a level's first frames fill its pools. */
const WARM_UP_MS = 1000;
const FRAMES = 120;

export const recordGarbage: Scenario<'garbage'> = async (studio) => {
  const { state, controls } = await studio.need('gameplay');
  if (state !== 'playing') return { frames: 0, bytes: 0, pausesMs: [], hotspots: [] };
  const { spent, pausesMs } = await studio.play({ rateHz: 60, probes: false, fresh: true }, async (session) => {
    const warmUp = await profileTime(session, () => drive(session, controls, WARM_UP_MS));
    const trees = await profileAllocation(session, () => drive(session, controls, (FRAMES * 1000) / 60));
    return { spent: spenders(trees), pausesMs: warmUp.pausesMs };
  });
  const bytes = sum(spent.map(({ amount }) => amount));
  return { frames: FRAMES, bytes, pausesMs, hotspots: await locateHotspots(studio, spent) };
};
