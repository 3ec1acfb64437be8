export type LedgerCalls = Record<never, never>;
