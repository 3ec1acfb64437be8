export type LongPlay = Record<string, never>;
