import { findGrowingPaths } from '../../analysis/heap/growing-paths.ts';
import { takeInventory } from '../../analysis/heap/inventory.ts';
import { RetainerPath } from '../../analysis/heap/retainer-path.ts';
import { findGrowingSites } from '../../analysis/heap/survivors.ts';
import { sum } from '../../analysis/statistics.ts';
import { type Isolate, sampleSurvivors, saveSnapshot, takeSnapshot } from '../../browser/heap.ts';
import type { Allocation } from '../../model/allocation.ts';
import { formatBytes } from '../../model/format.ts';
import { RUNTIME_URL } from '../../model/page-api.ts';
import type { Retainer } from '../../model/recordings/memory-series.ts';
import type { GatherContext } from '../gatherer.ts';
import type { GameCode } from './game-code.ts';
import { nameRetainer } from './name-retainer.ts';

/** Rounds between the two looks at the heap: enough to tell what grows in each from what was made once. */
export const EXPLAIN_ROUNDS = 3;
/** Sampling takes its first look after a round. */
export const SAMPLED_ROUNDS = EXPLAIN_ROUNDS + 1;
/** Above this, reading a snapshot would take more time and memory than an audit has. */
const SNAPSHOT_LIMIT_BYTES = 80e6;
/** Making one takes the browser about seven times the heap's size, and a tab that runs out takes the audit with it. */
const SAVED_LIMIT_BYTES = 300e6;
const MAX_RETAINERS = 20;
/** Small enough for a detached canvas, whose pixels lie outside the heap. */
const MIN_GROWTH_BYTES = 100;

export interface GrowingHeap {
  isolate: Isolate;
  scriptBytes: number;
  /** Its growth a round. */
  stepBytes: number;
}

/** Whether it will be small enough for a snapshot after that many more rounds. */
export const fitsSnapshots = ({ scriptBytes, stepBytes }: GrowingHeap, rounds: number): boolean =>
  scriptBytes + rounds * stepBytes <= SNAPSHOT_LIMIT_BYTES;

/**
 * Plays the rounds between the two looks and says how many they were; 0 calls the second look off. `sample` is called
 * after each round, and gives the growth a round that sampling shows by then.
 */
export type Interval = (sample?: () => Promise<number>) => Promise<number>;

async function bySnapshots(code: GameCode, isolate: Isolate, interval: Interval): Promise<Retainer[] | undefined> {
  const root = new RetainerPath('root', '');
  const readFirst = await takeSnapshot(isolate);
  const rounds = await interval();
  if (rounds === 0) return undefined;
  const [readSecond, before] = await Promise.all([
    takeSnapshot(isolate),
    readFirst().then((snapshot) => takeInventory(snapshot, root)),
  ]);
  const after = takeInventory(await readSecond(), root);
  const growingPaths = findGrowingPaths(root, before, after, rounds, MIN_GROWTH_BYTES).slice(0, MAX_RETAINERS);
  return Promise.all(growingPaths.map((growing) => nameRetainer(code, growing, after.scriptUrls)));
}

/** Names the functions whose allocations pile up in the last rounds. */
function bySampling({ context }: GameCode, isolate: Isolate, interval: Interval): Promise<Retainer[] | undefined> {
  return sampleSurvivors(isolate, async (read) => {
    let rounds: Allocation[][] = [];
    const isGames = ({ stack: [frame] }: Allocation): boolean => !!frame && frame.url !== RUNTIME_URL;
    const played = await interval(async () => {
      rounds = [...rounds, (await read()).filter(isGames)].slice(-SAMPLED_ROUNDS);
      return sum(findGrowingSites(rounds).map(({ bytesPerRound }) => bytesPerRound));
    });
    if (played === 0) return undefined;
    return Promise.all(
      findGrowingSites(rounds)
        .slice(0, MAX_RETAINERS)
        .map(async ({ stack, bytesPerRound }) => ({
          className: 'Object',
          contents: [],
          bytesPerRound,
          path: [],
          name: `what ${stack[0]?.functionName || 'a function'}() makes`,
          source: await context.locate(stack),
        })),
    );
  });
}

/** Plays a few more rounds to find what holds the growth. Undefined when they could not be played. */
export function explainGrowth(code: GameCode, heap: GrowingHeap, interval: Interval): Promise<Retainer[] | undefined> {
  return (fitsSnapshots(heap, EXPLAIN_ROUNDS) ? bySnapshots : bySampling)(code, heap.isolate, interval);
}

/** Saves a snapshot beside the report if the user asked for one, and then returns its name. */
export async function keepSnapshot(
  context: GatherContext,
  heap: GrowingHeap,
  fileName: string,
): Promise<string | undefined> {
  if (!context.settings.heapSnapshot) return undefined;
  if (heap.scriptBytes > SAVED_LIMIT_BYTES) {
    const [size, limit] = [heap.scriptBytes, SAVED_LIMIT_BYTES].map(formatBytes);
    context.note(`${fileName} was not saved: the heap holds ${size}, and the limit for a snapshot is ${limit}.`);
    return undefined;
  }
  await saveSnapshot(heap.isolate, context.artifactPath(fileName));
  return fileName;
}
