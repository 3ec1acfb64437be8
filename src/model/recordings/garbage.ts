export type Garbage = Record<string, never>;
