import type { Scenario } from './scenario.ts';

export const recordSlowFrames: Scenario<'slowFrames'> = async () => ({});
