export type Background = Record<string, never>;
