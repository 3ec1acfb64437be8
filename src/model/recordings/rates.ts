export type Rates = Record<string, never>;
