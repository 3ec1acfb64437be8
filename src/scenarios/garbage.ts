import type { Scenario } from './scenario.ts';

export const recordGarbage: Scenario<'garbage'> = async () => ({});
