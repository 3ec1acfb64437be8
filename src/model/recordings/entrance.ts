export type Entrance = Record<string, never>;
