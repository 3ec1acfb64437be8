export type FrameCost = Record<string, never>;
