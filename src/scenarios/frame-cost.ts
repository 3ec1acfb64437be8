import { spenders } from '../analysis/profile.ts';
import { quantile, sum } from '../analysis/statistics.ts';
import { profileTime, threadTimesMs } from '../browser/profiler.ts';
import type { Session } from '../browser/session.ts';
import type { FrameTimes } from '../model/calls/cost.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import { drive } from './drive.ts';
import { locateHotspots } from './hotspots.ts';
import type { Scenario } from './scenario.ts';

/** The benchmark's time on the reference machine, one Cortex-A78 core. */
const REFERENCE_BENCHMARK_MS = 9;
const BENCHMARK_RUNS = 3;
const WARM_UP_MS = 1000;
const PLAY_MS = 2000;
/** Frames that take longer on the reference machine are near enough to a budget to be timed with more care. */
const NEAR_BUDGET_MS = 3;
const CAREFUL_STRETCHES = 4;
const STRETCH_FRAMES = 25;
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

/** Plays on, timing each frame by the processor time of its thread too. That takes a round trip for each. */
async function timeWithCare(session: Session, controls: Control[]): Promise<number[]> {
  const hold = controls.find((control) => control.kind === 'hold');
  const scriptMs = [];
  await drive(session, controls, WARM_UP_MS);
  for (let stretch = 0; stretch < CAREFUL_STRETCHES; stretch++) {
    await drive(session, controls, 1);
    await session.keyDown((stretch % 2 === 0 ? hold?.opposite : hold?.keys) ?? []);
    await session.call('timeFrames');
    const threadMs = await threadTimesMs(session, STRETCH_FRAMES, () => session.advanceFrames(1));
    scriptMs.push(...busiestThreadMs(await session.call('frameTimes'), threadMs));
    await session.keyUp(hold ? [...hold.keys, ...hold.opposite] : []);
  }
  return scriptMs;
}

async function measureSpeed(session: Session): Promise<number> {
  const realMs: number[] = [];
  const threadMs = await threadTimesMs(session, BENCHMARK_RUNS, async () => {
    realMs.push((await session.call('benchmark'))[0] ?? Infinity);
  });
  return REFERENCE_BENCHMARK_MS / Math.min(...realMs, ...threadMs);
}

async function timeQuickly(session: Session, controls: Control[]) {
  const firstSpeed = await measureSpeed(session);
  // A game that reloads at game over would take its timings with it.
  await session.call('watch', true);
  const { trees } = await profileTime(session, () => drive(session, controls, WARM_UP_MS));
  await session.call('timeFrames');
  await drive(session, controls, PLAY_MS);
  const realms = await session.call('frameTimes');
  // On a busy machine the optimising compiler, which has a thread of its own, may not have had its turn at first.
  return { trees, realms, machineSpeed: Math.max(firstSpeed, await measureSpeed(session)) };
}

export const recordFrameCost: Scenario<'frameCost'> = async (studio) => {
  const { state, controls } = await studio.need('gameplay');
  if (state !== 'playing') return UNTIMED;
  const { trees, machineSpeed, realms } = await studio.play(OPTIONS, (session) => timeQuickly(session, controls));
  if (realms.every(({ callbacks }) => callbacks === 0) || realms.some(escapesTiming)) return UNTIMED;
  // Real time includes the waits for a busy processor, so it can clear a game but not convict one.
  const realMs = busiestThreadMs(realms);
  const isClear = quantile(realMs, 0.95) * machineSpeed <= NEAR_BUDGET_MS;
  return {
    scriptMs: isClear ? realMs : await studio.play(OPTIONS, (session) => timeWithCare(session, controls)),
    drawCalls: combine(
      realms.map(({ drawCalls }) => drawCalls),
      sum,
    ),
    machineSpeed,
    hotspots: await locateHotspots(studio, spenders(trees)),
  };
};
