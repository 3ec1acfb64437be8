/** One request that the game made. */
export interface RequestRecord {
  url: string;
  method: string;
  /** Chromium's resource type: `Document`, `Script`, `Fetch`, `XHR`, `Image`. */
  type: string;
  /** `blocked`: the network rules refused it. `answered`: a write or an SDK, answered locally. */
  outcome: 'pending' | 'loaded' | 'failed' | 'blocked' | 'answered';
  status?: number;
  /** Of the decoded body. */
  bytes: number;
  /** As sent, compressed or not. */
  transferBytes: number;
  /** Why it failed or was blocked. */
  reason?: string;
}

/** A file that the game's own server does not have. */
export type MissingFile = Pick<RequestRecord, 'url' | 'type'>;
