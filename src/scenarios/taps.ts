import type { Scenario } from './scenario.ts';

export const recordTaps: Scenario<'taps'> = async () => ({});
