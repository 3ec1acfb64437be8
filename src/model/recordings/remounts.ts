export type Remounts = Record<string, never>;
