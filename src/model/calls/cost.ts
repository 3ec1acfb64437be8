export type CostCalls = Record<never, never>;
