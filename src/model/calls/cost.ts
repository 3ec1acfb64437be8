/** What one frame or worker spent in each display frame, with the timers that ran before it. */
export interface FrameTimes {
  isWorker: boolean;
  /** Real time, so it includes any wait for the processor. */
  scriptMs: number[];
  drawCalls: number[];
  callbacks: number;
  /** Draws outside any callback that was timed, as in a loop on `postMessage`. */
  untimedDraws: number;
}

export interface CostCalls {
  /** Starts timing the game's callbacks, or starts afresh. */
  timeFrames(): void;
  frameTimes(): FrameTimes;
  /** The real time that a fixed piece of work takes on this machine. Only the top document does it. */
  benchmark(): number | null;
  /** Text that changes when the game stores something. IndexedDB is watched from the first call on. */
  storageState(): string;
}
