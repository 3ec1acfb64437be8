export type SceneCalls = Record<never, never>;
