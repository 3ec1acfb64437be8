export type Outage = Record<string, never>;
