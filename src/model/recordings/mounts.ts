export type Mounts = Record<string, never>;
