import type { ResourceKind } from '../calls/resources.ts';
import type { Definition, SourceSite } from '../source.ts';

/** A call of the game's own on the way to a resource. */
export interface Caller {
  source: SourceSite;
  within?: Definition;
}

/** Code that is meant to release a resource that leaks all the same. */
export interface CleanUp<Place = SourceSite> {
  flaw: 'not-called' | 'not-aborted' | 'other-function' | 'other-capture';
  source?: Place;
}

/** The live resources that one line made, after each round. */
export interface ResourceSeries {
  kind: ResourceKind;
  label: string;
  source?: SourceSite;
  /** Where an engine made them at the game's request. */
  maker?: SourceSite;
  /** The innermost first. For a loop, those of its start. */
  callers?: Caller[];
  cleanUp?: CleanUp;
  /** Later mounts start such a loop too, by the same calls. So it is not one for the whole page. */
  isPerMount?: boolean;
  /** How many there were before the first round. */
  initial: number;
  counts: number[];
  bytes: number[];
  /** How many dated from the round just ended. */
  recent: number[];
}

/** How a retainer path begins when no variable holds it. */
export const HELD_BY = { timer: 'a pending timer or frame', listener: 'a listener', dom: 'the DOM' };

/** Something that holds more of the heap after each round. */
export interface Retainer {
  /** The class of what piles up. */
  className: string;
  /** The classes that make up its bytes, largest first. */
  contents: string[];
  bytesPerRound: number;
  /** From a root down to what piles up. Empty when the heap was too large for a snapshot. */
  path: string[];
  /** The variable, property or callback that holds it. */
  name: string;
  /** The line that adds to it, else the one that declares it. */
  source?: SourceSite;
  /** That line gives an emitter a callback. */
  isSubscription?: boolean;
  declaration?: SourceSite;
  /** The engine that shares the source's script, when no source map tells their code apart. */
  bundledWith?: string;
}

/** What a page held after each round, a round being a mount cycle or a stretch of play. */
export interface MemorySeries {
  /** After a garbage collection. The parts are kept apart, so that noise in one hides no growth in another. */
  heap: Record<'script' | 'buffers' | 'dom' | 'workers', number[]>;
  /** How many were alive, whoever made them. */
  live: Record<'Loops' | 'Timers' | 'Listeners', number[]>;
  /** Only those that grew or outlived a round. */
  accounts: ResourceSeries[];
  /** Looked for only when something grew; largest first. Empty means that only the browser's own memory grew. */
  holders?: Retainer[];
  /** The round up to which it was played on, unmeasured, to see whether the retainers were only warming up. */
  confirmedAt?: number;
  /** The name of the snapshot file beside the report. */
  snapshotFile?: string;
}
