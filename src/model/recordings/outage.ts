/** One round of play up to the game's first request, and a try at playing on. */
export interface OutageRun {
  /** The looks of the entities that moved afterwards. */
  moving: string[];
  /** Something was put in localStorage, IndexedDB or a cookie since play began. */
  stored: boolean;
}

export interface Outage {
  /** How long the game was played to draw a request from it. It is 0 when its code can make none. */
  playedMs: number;
  /** Its requests to a server in play, without their queries. Files that it loads are not among them. */
  calls: { method: string; url: string }[];
  /** Only when there are calls. */
  runs?: Record<'up' | 'fail' | 'hang', OutageRun>;
}
