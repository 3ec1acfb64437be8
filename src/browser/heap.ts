import { closeSync, openSync, writeSync } from 'node:fs';
import { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type { parse } from 'heap-snapshot-toolkit';
import type { CDPSession, Protocol } from 'puppeteer-core';
import { type Allocation, SAMPLE_BYTES } from '../model/allocation.ts';
import type { CallFrame } from '../model/source.ts';
import { frameOf } from './call-frame.ts';
import type { Session } from './session.ts';

/** The heap of the page or of one worker. */
export type Isolate = CDPSession;

export interface HeapSize {
  /** Script objects alone: what a snapshot has to list one by one. */
  scriptBytes: number;
  bufferBytes: number;
  domBytes: number;
}

const WORKER_LIMIT_MS = 3000;

async function collect(isolate: Isolate): Promise<HeapSize> {
  await isolate.send('HeapProfiler.collectGarbage');
  const { usedSize, embedderHeapUsedSize = 0, backingStorageSize = 0 } = await isolate.send('Runtime.getHeapUsage');
  return { scriptBytes: usedSize, bufferBytes: backingStorageSize, domBytes: embedderHeapUsedSize };
}

/** Collects garbage in the page and its workers, and measures what is left. */
export async function measureHeaps(session: Session): Promise<Map<Isolate, HeapSize>> {
  const sizes = new Map([[session.cdp, await collect(session.cdp)]]);
  await Promise.all(
    session.workers.map(async (worker) => {
      // A worker may end at any moment, or be blocked for good in Atomics.wait.
      const size = await Promise.race([collect(worker), setTimeout(WORKER_LIMIT_MS, undefined, { ref: false })]).catch(
        () => undefined,
      );
      if (size) sizes.set(worker, size);
    }),
  );
  return sizes;
}

async function streamSnapshot(isolate: Isolate, write: (chunk: string) => void): Promise<void> {
  const onChunk = ({ chunk }: Protocol.HeapProfiler.AddHeapSnapshotChunkEvent) => write(chunk);
  isolate.on('HeapProfiler.addHeapSnapshotChunk', onChunk);
  try {
    await isolate.send('HeapProfiler.takeHeapSnapshot');
  } finally {
    isolate.off('HeapProfiler.addHeapSnapshotChunk', onChunk);
  }
}

/** Returns the way to read it. Reading takes longer than taking, and needs nothing of the browser. */
export async function takeSnapshot(isolate: Isolate): Promise<() => ReturnType<typeof parse>> {
  const chunks: string[] = [];
  const [toolkit] = await Promise.all([
    import('heap-snapshot-toolkit'),
    streamSnapshot(isolate, (chunk) => chunks.push(chunk)),
  ]);
  return () => toolkit.parse(Readable.from(chunks.splice(0)) as Parameters<typeof parse>[0]);
}

/** Writes a file that DevTools opens. The protocol has no back pressure, so each chunk goes to disk before the next. */
export async function saveSnapshot(isolate: Isolate, path: string): Promise<void> {
  const file = openSync(path, 'w');
  let failure: unknown;
  try {
    await streamSnapshot(isolate, (chunk) => {
      try {
        writeSync(file, chunk);
      } catch (error) {
        failure ??= error;
      }
    });
  } finally {
    closeSync(file);
  }
  if (failure) throw failure;
}

function stacksByNode(
  node: Protocol.HeapProfiler.SamplingHeapProfileNode,
  callers: CallFrame[],
): [number, CallFrame[]][] {
  const stack = node.callFrame.url ? [frameOf(node.callFrame), ...callers] : callers;
  return [[node.id, stack], ...node.children.flatMap((child) => stacksByNode(child, stack))];
}

/** Samples allocations while `work` runs; `read` gives those that survive. Its cost does not depend on the heap's size. */
export async function sampleSurvivors<T>(
  isolate: Isolate,
  work: (read: () => Promise<Allocation[]>) => Promise<T>,
): Promise<T> {
  await isolate.send('HeapProfiler.startSampling', { samplingInterval: SAMPLE_BYTES });
  const result = await work(async () => {
    // V8 collects garbage before it answers.
    const { head, samples } = (await isolate.send('HeapProfiler.getSamplingProfile')).profile;
    const stacks = new Map(stacksByNode(head, []));
    return samples.map(({ ordinal, size, nodeId }) => ({ id: ordinal, bytes: size, stack: stacks.get(nodeId) ?? [] }));
  });
  await isolate.send('HeapProfiler.stopSampling');
  return result;
}
