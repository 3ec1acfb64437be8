export type SlowFrames = Record<string, never>;
