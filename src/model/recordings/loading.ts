export type Loading = Record<string, never>;
