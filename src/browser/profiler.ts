import type { CDPSession, Protocol } from 'puppeteer-core';
import type { ProfileNode } from '../model/profile.ts';
import { frameOf } from './call-frame.ts';
import type { Session } from './session.ts';

// Everything here is for a `fresh` session, and leaves its domain enabled.

const SAMPLE_MICROSECONDS = 500;
const SAMPLE_BYTES = 4096;

/** Runs `play` between `start` and `stop` in the tab and in each worker. A worker may end meanwhile. */
async function inEachThread<T>(
  session: Session,
  play: () => Promise<void>,
  start: (cdp: CDPSession) => Promise<unknown>,
  stop: (cdp: CDPSession) => Promise<T>,
): Promise<T[]> {
  const { workers } = session;
  await Promise.all([start(session.cdp), Promise.allSettled(workers.map(start))]);
  await play();
  const ofWorkers = await Promise.allSettled(workers.map(stop));
  return [
    await stop(session.cdp),
    ...ofWorkers.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])),
  ];
}

function timeTree({ nodes }: Protocol.Profiler.Profile): ProfileNode {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const grow = (id: number): ProfileNode => {
    const { callFrame, hitCount = 0, children = [] } = byId.get(id) as Protocol.Profiler.ProfileNode;
    return { frame: frameOf(callFrame), self: hitCount, children: children.map(grow) };
  };
  return grow(nodes[0]?.id as number);
}

function collections({ nodes, samples = [], timeDeltas = [] }: Protocol.Profiler.Profile): number[] {
  const collector = nodes.find(({ callFrame }) => callFrame.functionName === '(garbage collector)')?.id;
  const pausesMs: number[] = [];
  for (const [index, id] of samples.entries()) {
    if (id !== collector) continue;
    const soFarMs = samples[index - 1] === collector ? (pausesMs.pop() as number) : 0;
    pausesMs.push(soFarMs + (timeDeltas[index] ?? 0) / 1000);
  }
  return pausesMs;
}

/** Where time goes during `play`, in samples, and how long each garbage collection took. */
export async function profileTime(session: Session, play: () => Promise<void>) {
  const profiles = await inEachThread(
    session,
    play,
    (cdp) =>
      Promise.all([
        cdp.send('Profiler.enable'),
        cdp.send('Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS }),
        cdp.send('Profiler.start'),
      ]),
    async (cdp) => (await cdp.send('Profiler.stop')).profile,
  );
  return { trees: profiles.map(timeTree), pausesMs: profiles.flatMap(collections) };
}

const byteTree = ({ callFrame, selfSize, children }: Protocol.HeapProfiler.SamplingHeapProfileNode): ProfileNode => ({
  frame: frameOf(callFrame),
  self: selfSize,
  children: children.map(byteTree),
});

/** Where bytes are allocated during `play`, those that were collected since included. */
export const profileAllocation = (session: Session, play: () => Promise<void>): Promise<ProfileNode[]> =>
  inEachThread(
    session,
    play,
    (cdp) =>
      cdp.send('HeapProfiler.startSampling', {
        samplingInterval: SAMPLE_BYTES,
        includeObjectsCollectedByMinorGC: true,
        includeObjectsCollectedByMajorGC: true,
      }),
    async (cdp) => byteTree((await cdp.send('HeapProfiler.stopSampling')).profile.head),
  );

/** Does `work` several times, and gives the processor time of the page's thread in each. Other processes do not add to it. */
export async function threadTimesMs({ cdp }: Session, times: number, work: () => Promise<unknown>): Promise<number[]> {
  const readMs = async (): Promise<number> => {
    const { metrics } = await cdp.send('Performance.getMetrics');
    return (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? 0) * 1000;
  };
  await cdp.send('Performance.enable');
  const timesMs = [];
  for (let lastMs = await readMs(); timesMs.length < times; ) {
    await work();
    const nowMs = await readMs();
    // A system with no thread clock reads 0 throughout.
    timesMs.push(nowMs - lastMs || Infinity);
    lastMs = nowMs;
  }
  return timesMs;
}
