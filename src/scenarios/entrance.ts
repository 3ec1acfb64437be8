import type { Scenario } from './scenario.ts';

export const recordEntrance: Scenario<'entrance'> = async () => ({});
