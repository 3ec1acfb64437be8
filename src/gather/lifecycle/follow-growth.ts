import { heapGrowth, heapTotals, heldBytes, partGrowth, trendOf, uncertainGrowth } from '../../analysis/growth.ts';
import { keepsGrowing, seriesByLabel, seriesOf } from '../../analysis/resource-series.ts';
import { sum } from '../../analysis/statistics.ts';
import { type HeapSize, type Isolate, measureHeaps } from '../../browser/heap.ts';
import type { Session } from '../../browser/session.ts';
import type { Holding, ResourceKind } from '../../model/calls/resources.ts';
import { formatBytes } from '../../model/format.ts';
import type { MemorySeries, ResourceSeries, Retainer } from '../../model/recordings/memory-series.ts';
import type { GatherContext } from '../gatherer.ts';
import {
  EXPLAIN_ROUNDS,
  explainGrowth,
  fitsSnapshots,
  type GrowingHeap,
  type Interval,
  keepSnapshot,
  SAMPLED_ROUNDS,
} from './explain-growth.ts';
import { GameCode } from './game-code.ts';
import { seriesByLine } from './resource-series.ts';

export interface Course {
  /** Plays a round, counted from 1; false when the game could not. */
  round(index: number): Promise<boolean>;
  /** Whether to stop after that many rounds. */
  enough(rounds: number, growing: boolean): boolean;
  /** A sawtooth then has even teeth, so it is worth playing on to see whether a fall comes again. */
  roundsAreAlike: boolean;
  /** The least growth a round that could be reported. */
  minBytes: number;
  /** Whether a resource series that grows is worth more rounds. */
  matters(resource: Pick<ResourceSeries, 'kind' | 'counts' | 'bytes'>): boolean;
  /** What still grows after this round is compared from then to the end, in place of a few rounds after the end. */
  explainFrom?: number;
  /** Whether such growth is worth playing on for, to see if a cache or a history is merely filling. */
  mayBeWarmUp?(retainers: Retainer[]): boolean;
  /** The first stacks of the loops that rounds after the first have started. */
  restarted?: Set<string>;
  snapshotFile: string;
  /** How far it got, should it be cut short: "3 of 8 cycles". */
  progress?(rounds: number): string;
}

/** Growth is beyond doubt here, and going on might take the machine down. */
const STOP_GROWTH_BYTES = 1e9;
/** A trend this many times what could be reported is followed even while it seems to level off. */
const STEEP = 4;
/** Compiled code does not go on growing by this much a round, so such a curve is proof by itself. */
const CODE_BYTES = 250_000;
/** Warm-up is given this many times the rounds that showed it. At 20 cycles that outlasts a history of 50 entries. */
const WARM_UP_FACTOR = 3;
const RESERVE_MS = 3000;

type Cut = 'time' | 'size';

const cutText = (cut: Cut, progress: string): string =>
  cut === 'time'
    ? `The time limit ended the measurement after ${progress}. Raise --timeout.`
    : `The measurement was stopped after ${progress}, since the heap had grown by over ${formatBytes(STOP_GROWTH_BYTES)}.`;

type MemorySample = Map<Isolate, HeapSize>;

const totalOf = (size: HeapSize): number => sum(Object.values(size));

/** The page's own heap is the first of each sample. */
function partsOf(samples: MemorySample[]): MemorySeries['heap'] {
  const sizes = samples.map((sample) => [...sample.values()]);
  const own = (field: keyof HeapSize) => sizes.map(([page]) => page?.[field] ?? 0);
  return {
    script: own('scriptBytes'),
    buffers: own('bufferBytes'),
    dom: own('domBytes'),
    workers: sizes.map(([, ...workers]) => sum(workers.map(totalOf))),
  };
}

/** The heap to look into: the page's, unless a worker's grows faster. */
function fastestGrowing(samples: MemorySample[]): GrowingHeap {
  const candidates = [...(samples.at(-1) ?? [])].map(([isolate, { scriptBytes }]) => {
    const sizes = samples.slice(1).flatMap((sample) => sample.get(isolate) ?? []);
    const stepBytes = partGrowth(sizes.map((size) => size.scriptBytes));
    return { isolate, scriptBytes, stepBytes, growth: stepBytes + partGrowth(sizes.map((size) => size.bufferBytes)) };
  });
  return candidates.reduce((best, one) => (one.growth > best.growth ? one : best));
}

/** Plays rounds, measuring before the first and after each, and explains what grows. */
export async function followGrowth(context: GatherContext, session: Session, course: Course): Promise<MemorySeries> {
  const samples: MemorySample[] = [];
  const countsByRound: Holding[][] = [];
  const code = new GameCode(context);
  const startedMs = performance.now();
  let played = 0;
  let playable = true;
  let retainers: Retainer[] | undefined;
  let cutBy: Cut | undefined;

  async function measure(): Promise<void> {
    samples.push(await measureHeaps(session));
    countsByRound.push((await session.call('countResources')).flat());
  }
  async function play(): Promise<boolean> {
    playable &&= await course.round(++played);
    return playable;
  }
  async function playAndMeasure(): Promise<boolean> {
    if (await play()) await measure();
    return playable;
  }

  const heap = () => partsOf(samples.slice(1));
  // The curve is noisy, so it only decides whether to look closer: at half of what could be reported.
  const heapGrows = () => heapGrowth(heap()) >= course.minBytes / 2;
  const growingResources = () => seriesByLabel(countsByRound).filter((one) => keepsGrowing(one) && course.matters(one));
  const hasTime = (rounds: number) =>
    played === 0 || context.remainingMs() > RESERVE_MS + (rounds * (performance.now() - startedMs)) / played;

  const isSuspect = () => heapGrows() || growingResources().length > 0;
  const isUncertain = () => course.roundsAreAlike && uncertainGrowth(heap()) >= course.minBytes;
  function isDone(): boolean {
    const totals = heapTotals(heap());
    // A sawtooth on top of a leak hides it for some rounds.
    const growing = isSuspect() || trendOf(totals) >= STEEP * course.minBytes;
    const isHuge = heapGrows() && (totals.at(-1) ?? 0) - (totals[0] ?? 0) > STOP_GROWTH_BYTES;
    const isEnough = course.enough(played, growing) && !isUncertain();
    cutBy = undefined;
    if (!playable || isEnough) return true;
    cutBy = isHuge ? 'size' : hasTime(heapGrows() ? EXPLAIN_ROUNDS + 3 : 1) ? undefined : 'time';
    return cutBy !== undefined;
  }
  /** Plays at least the rounds that an explanation needs, and more while `goOn` holds. */
  function interval(round: () => Promise<boolean>, goOn = () => false): Interval {
    return async (sample) => {
      const from = played;
      const least = sample ? SAMPLED_ROUNDS : EXPLAIN_ROUNDS;
      let sampledGrowth = false;
      // Sampling does not see older objects go, so a full cache seems to fill for as long as it first did.
      const mayBeCache = () => sampledGrowth && played < 2 * from && heapGrows() && heapGrowth(heap()) < CODE_BYTES;
      while (played - from < least || goOn() || (mayBeCache() && hasTime(1))) {
        if (!(await round())) return 0;
        const bytes = (await sample?.()) ?? 0;
        sampledGrowth ||= played - from >= least && bytes >= course.minBytes;
      }
      return isSuspect() && !mayBeCache() ? played - from : 0;
    };
  }

  await measure();
  while (!isDone()) {
    const growing = fastestGrowing(samples);
    // A heap that is about to outgrow snapshots is explained while it still can be.
    const isLastChance = fitsSnapshots(growing, EXPLAIN_ROUNDS) && !fitsSnapshots(growing, EXPLAIN_ROUNDS + 2);
    const goOn = () => !isDone() && fitsSnapshots(fastestGrowing(samples), 1);
    if (!retainers && (isLastChance || (played === course.explainFrom && isSuspect()))) {
      // What was freed between the two looks would be set against what piles up.
      const round = async () => (await playAndMeasure()) && !isUncertain();
      retainers = await explainGrowth(code, growing, interval(round, goOn));
    } else await playAndMeasure();
  }

  if (cutBy) context.gap(cutText(cutBy, course.progress?.(samples.length - 1) ?? `${played} rounds of play`));
  const growing = fastestGrowing(samples);
  // A count makes a wasm memory's buffer, so both snapshots must come after one.
  const playAndCount = async (): Promise<boolean> => (await play()) && !!(await session.call('countResources'));
  const explain = () => explainGrowth(code, growing, interval(playAndCount));
  if (!retainers && isSuspect() && playable && hasTime(EXPLAIN_ROUNDS + 1)) retainers = await explain();

  let confirmedAt: number | undefined;
  const moreRounds = (WARM_UP_FACTOR - 1) * (samples.length - 1);
  const isOpen =
    retainers &&
    heldBytes(retainers) < CODE_BYTES &&
    course.mayBeWarmUp?.(retainers) &&
    growingResources().length === 0;
  if (isOpen && fitsSnapshots(growing, moreRounds + 2 * EXPLAIN_ROUNDS) && hasTime(2 * moreRounds)) {
    for (let round = 0; round < moreRounds && playable; round++) await playAndCount();
    const later = playable ? await explain() : undefined;
    if (later) [retainers, confirmedAt] = [later, played];
  }
  const snapshotFile = await keepSnapshot(context, growing, course.snapshotFile);
  const resources = await seriesByLine(code, countsByRound, course.restarted);
  const countOf = (...kinds: ResourceKind[]) => seriesOf(countsByRound, ({ kind }) => kinds.includes(kind)).counts;
  const live = { Loops: countOf('loop'), Timers: countOf('interval', 'timeout'), Listeners: countOf('listener') };
  return { heap: heap(), live, accounts: resources, holders: retainers, confirmedAt, snapshotFile };
}
