export type PageErrors = Record<string, never>;
