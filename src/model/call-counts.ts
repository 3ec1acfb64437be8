/** A stretch of a script's text, and how often it ran. */
export interface CountedRange {
  startOffset: number;
  endOffset: number;
  count: number;
}

/** `ranges` holds the whole function, then the blocks in it that ran more or less often, outer before inner. */
export interface CountedFunction {
  scriptId: string;
  functionName: string;
  ranges: [CountedRange, ...CountedRange[]];
}

/** The game's functions that ran in a stretch of play, by a key that lasts as long as the document. */
export interface CallCounts {
  durationMs: number;
  functions: Map<string, CountedFunction>;
}
