import { spenders } from '../analysis/profile.ts';
import { sum } from '../analysis/statistics.ts';
import { profileAllocation, profileTime } from '../browser/profiler.ts';
import { replay } from '../play/replay.ts';
import type { Gatherer } from './gatherer.ts';
import { locateHotspots } from './hotspots.ts';
import { rehearsedParts } from './rehearsal.ts';

const NOTHING = { frames: 0, bytes: 0, pausesMs: [], hotspots: [] };

export const recordGarbage: Gatherer<'garbage'> = async (context) => {
  const { warmUp, measured } = rehearsedParts(await context.need('rehearsal'));
  if (measured.length === 0) return NOTHING;
  const { profiles, pausesMs } = await context.play({ rateHz: 60, probes: false, fresh: true }, async (session) => ({
    pausesMs: (await replay(session, warmUp, (play) => profileTime(session, play))).flatMap(({ pausesMs }) => pausesMs),
    profiles: await replay(session, measured, async (play, { fromMs, toMs }) => ({
      trees: await profileAllocation(session, play),
      durationMs: toMs - fromMs,
    })),
  }));
  const spent = spenders(profiles.flatMap(({ trees }) => trees));
  return {
    frames: Math.round(sum(profiles.map(({ durationMs }) => durationMs)) * 0.06),
    bytes: sum(spent.map(({ amount }) => amount)),
    pausesMs,
    hotspots: await locateHotspots(context, spent),
  };
};
