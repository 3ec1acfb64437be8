export type Taps = Record<string, never>;
