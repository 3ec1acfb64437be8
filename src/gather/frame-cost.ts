import { spenders } from '../analysis/profile.ts';
import { quantile, sum } from '../analysis/statistics.ts';
import { profileTime, threadTimesMs } from '../browser/profiler.ts';
import type { Session } from '../browser/session.ts';
import type { FrameTimes } from '../model/calls/cost.ts';
import type { Stretch } from '../model/recordings/rehearsal.ts';
import { replay } from '../play/replay.ts';
import { cuesOf } from '../play/script.ts';
import type { Gatherer } from './gatherer.ts';
import { locateHotspots } from './hotspots.ts';
import { rehearsedParts } from './rehearsal.ts';

/** The benchmark's time on the reference machine, one Cortex-A78 core. */
const REFERENCE_BENCHMARK_MS = 9;
const BENCHMARK_RUNS = 3;
/** Frames that take longer on the reference machine are near enough to a budget to be timed with more care. */
const NEAR_BUDGET_MS = 3;
const UNTIMED = { scriptMs: [], drawCalls: [], machineSpeed: 1, hotspots: [] };
const OPTIONS = { rateHz: 60, probes: false, fresh: true, alone: true };

/** Frame by frame. A worker or a frame that joined late has fewer entries, so the lists are lined up by their ends. */
function combine(lists: number[][], merge: (values: number[]) => number): number[] {
  const frames = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: frames }, (_, frame) => merge(lists.map((list) => list.at(frame - frames) ?? 0)));
}

const escapesTiming = ({ untimedDraws, drawCalls }: FrameTimes): boolean => untimedDraws * 2 > sum(drawCalls);

/** Documents share one thread, which took at most `threadMs`, and workers run beside it. */
function busiestThreadMs(realms: FrameTimes[], threadMs: number[] = []): number[] {
  const timesOf = (inWorker: boolean) =>
    realms.filter(({ isWorker }) => isWorker === inWorker).map(({ scriptMs }) => scriptMs);
  const pageMs = combine(timesOf(false), sum).map((realMs, frame) => Math.min(realMs, threadMs[frame] ?? Infinity));
  return combine([pageMs, ...timesOf(true)], (values) => Math.max(...values));
}

/** Plays a stretch, timing each frame by the processor time of its thread too. That takes a round trip for each. */
async function timeWithCare(session: Session, { script = [], fromMs, toMs }: Stretch): Promise<number[]> {
  const [startMs, durationMs] = [session.nowMs, toMs - fromMs];
  const cues = cuesOf(session, script, durationMs).sort((a, b) => a.atMs - b.atMs);
  await session.call('timeFrames');
  const threadMs = await threadTimesMs(session, Math.floor(durationMs * 0.06) - 1, async () => {
    while (cues[0] && startMs + cues[0].atMs <= session.nowMs) await cues.shift()?.act();
    await session.advanceFrames(1);
  });
  const scriptMs = busiestThreadMs(await session.call('frameTimes'), threadMs);
  await session.advance(Math.max(0, startMs + durationMs - session.nowMs));
  for (const { act } of cues) await act();
  return scriptMs;
}

async function measureSpeed(session: Session): Promise<number> {
  const realMs: number[] = [];
  const threadMs = await threadTimesMs(session, BENCHMARK_RUNS, async () => {
    realMs.push((await session.call('benchmark'))[0] ?? Infinity);
  });
  return REFERENCE_BENCHMARK_MS / Math.min(...realMs, ...threadMs);
}

async function timeQuickly(session: Session, warmUp: Stretch[], measured: Stretch[]) {
  const firstSpeed = await measureSpeed(session);
  const profiles = await replay(session, warmUp, (play) => profileTime(session, play));
  const stretches = await replay(session, measured, async (play) => {
    await session.call('timeFrames');
    await play();
    return session.call('frameTimes');
  });
  const trees = profiles.flatMap(({ trees }) => trees);
  // On a busy machine the optimising compiler, which has a thread of its own, may not have had its turn at first.
  return { trees, stretches, machineSpeed: Math.max(firstSpeed, await measureSpeed(session)) };
}

export const recordFrameCost: Gatherer<'frameCost'> = async (context) => {
  const { warmUp, measured } = rehearsedParts(await context.need('rehearsal'));
  if (measured.length === 0) return UNTIMED;
  const { trees, machineSpeed, stretches } = await context.play(OPTIONS, (session) =>
    timeQuickly(session, warmUp, measured),
  );
  const realms = stretches.flat();
  if (realms.every(({ callbacks }) => callbacks === 0) || realms.some(escapesTiming)) return UNTIMED;
  // Real time includes the waits for a busy processor, so it can clear a game but not convict one.
  const realMs = stretches.flatMap((each) => busiestThreadMs(each));
  const isClear = quantile(realMs, 0.95) * machineSpeed <= NEAR_BUDGET_MS;
  const timeAgain = async (session: Session): Promise<number[]> => {
    await replay(session, warmUp);
    return (await replay(session, measured, (_, stretch) => timeWithCare(session, stretch))).flat();
  };
  return {
    scriptMs: isClear ? realMs : await context.play(OPTIONS, timeAgain),
    drawCalls: stretches.flatMap((each) =>
      combine(
        each.map(({ drawCalls }) => drawCalls),
        sum,
      ),
    ),
    machineSpeed,
    hotspots: await locateHotspots(context, spenders(trees)),
  };
};
