import { basename } from 'node:path';
import { accountsByLabel, pilesUp } from '../../analysis/accounts.ts';
import { steadyGrowth } from '../../analysis/growth.ts';
import { sum } from '../../analysis/statistics.ts';
import { type HeapSize, type Isolate, measureHeaps, saveSnapshot } from '../../browser/heap.ts';
import type { Session } from '../../browser/session.ts';
import type { Holding, ResourceKind } from '../../model/calls/ledger.ts';
import type { Account, Holder, Upkeep } from '../../model/recordings/upkeep.ts';
import type { Studio } from '../scenario.ts';
import { EXPLAIN_ROUNDS, explainGrowth, SNAPSHOT_LIMIT_BYTES } from './explain-growth.ts';
import { openAccounts } from './open-accounts.ts';

export interface Course {
  /** Plays a round, counted from 1; false when the game could not. */
  round(index: number): Promise<boolean>;
  /** Whether to stop after that many rounds. */
  enough(rounds: number, growing: boolean): boolean;
  /** The least growth a round that could be reported. */
  minBytes: number;
  /** Whether an account that grows is worth more rounds. */
  matters(account: Pick<Account, 'kind' | 'counts' | 'bytes'>): boolean;
  snapshotFile: string;
}

/** Kinds that pile up because something else holds them; a snapshot says what. */
const HELD: ResourceKind[] = ['detached-node', 'buffer', 'wasm-memory', 'webgl-context', 'gpu-object'];
/** Growth is beyond doubt here, and going on might take the machine down. */
const STOP_GROWTH_BYTES = 1e9;
const RESERVE_MS = 3000;

/** Plays rounds, measuring after each, and explains what grows. */
export async function followGrowth(studio: Studio, session: Session, course: Course): Promise<Upkeep> {
  const heaps: Map<Isolate, HeapSize>[] = [];
  const censuses: Holding[][] = [];
  const heapBytes: number[] = [];
  const startedMs = performance.now();
  let played = 0;
  let playable = true;
  let holders: Holder[] | undefined;

  async function measure(): Promise<number> {
    const sizes = await measureHeaps(session);
    heaps.push(sizes);
    censuses.push((await session.call('census')).flat());
    return sum([...sizes.values()].map(({ totalBytes }) => totalBytes));
  }
  async function play(): Promise<boolean> {
    playable &&= await course.round(++played);
    return playable;
  }
  async function playAndMeasure(): Promise<boolean> {
    if (await play()) heapBytes.push(await measure());
    return playable;
  }

  // The curve is noisy, so it only decides whether to look closer: at half of what could be reported.
  const heapGrows = () => steadyGrowth(heapBytes) >= course.minBytes / 2;
  const growingAccounts = () => accountsByLabel(censuses).filter((one) => pilesUp(one) && course.matters(one));
  const hasTime = (rounds: number) =>
    played === 0 || studio.remainingMs() > RESERVE_MS + (rounds * (performance.now() - startedMs)) / played;

  function fastestGrowing(): { isolate: Isolate; scriptBytes: number; stepBytes: number } {
    const candidates = [...(heaps.at(-1) ?? [])].map(([isolate, { scriptBytes }]) => {
      const sizes = heaps.slice(1).flatMap((sample) => sample.get(isolate) ?? []);
      const growth = (field: keyof HeapSize) => steadyGrowth(sizes.map((size) => size[field]));
      return { isolate, scriptBytes, stepBytes: growth('scriptBytes'), growth: growth('totalBytes') };
    });
    return candidates.reduce((best, one) => (one.growth > best.growth ? one : best));
  }

  await measure();
  while (playable && hasTime(1) && !course.enough(heapBytes.length, heapGrows() || growingAccounts().length > 0)) {
    if (heapGrows() && (heapBytes.at(-1) ?? 0) - (heapBytes[0] ?? 0) > STOP_GROWTH_BYTES) break;
    const { isolate, scriptBytes, stepBytes } = fastestGrowing();
    // A heap that is about to outgrow snapshots is explained while it still can be.
    const isLastChance = scriptBytes + (EXPLAIN_ROUNDS + 1) * stepBytes > SNAPSHOT_LIMIT_BYTES;
    if (!holders && isLastChance && scriptBytes < SNAPSHOT_LIMIT_BYTES / 1.25 && heapGrows()) {
      holders = await explainGrowth(studio, isolate, scriptBytes, playAndMeasure);
    } else await playAndMeasure();
  }

  const { isolate, scriptBytes } = fastestGrowing();
  const isSuspect = heapGrows() || growingAccounts().some(({ kind }) => HELD.includes(kind));
  if (!holders && isSuspect && playable && hasTime(EXPLAIN_ROUNDS + 1)) {
    holders = await explainGrowth(studio, isolate, scriptBytes, play);
  }
  const path = studio.settings.heapSnapshot ? studio.artifactPath(course.snapshotFile) : undefined;
  if (path) await saveSnapshot(isolate, path);
  return { heapBytes, accounts: await openAccounts(studio, censuses), holders, snapshotFile: path && basename(path) };
}
