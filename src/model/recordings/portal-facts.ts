import type { RequestRecord } from '../request.ts';

export interface SdkSignal {
  name: string;
  /** What had been downloaded when the game first made this call. */
  transferBytes: number;
}

/** One load of the game as a portal would host it. */
export interface PortalVisit {
  pageUrl: string;
  signals: SdkSignal[];
  requests: RequestRecord[];
  /** What had been downloaded by the first moment of play. */
  transferBytes: number;
  reachedPlay: boolean;
  heapBytes: number;
  /** Whether the picture changed before and after the SDK said to pause. */
  pause?: { movedBefore: boolean; movedAfter: boolean };
}

/** Empty without a profile. */
export interface PortalFacts {
  /** Absent for a URL. */
  upload?: { files: { path: string; bytes: number }[]; wrappedIn?: string; subfolderUrl: string };
  visit?: PortalVisit;
  /** How far the game's canvas sticks out of the profile's smallest viewport; absent when it has none. */
  overflowPx?: number;
  /** What happened in a window of no size. */
  zeroSize?: { signals: string[]; errors: string[] };
}
