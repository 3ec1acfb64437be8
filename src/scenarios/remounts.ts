import type { Scenario } from './scenario.ts';

export const recordRemounts: Scenario<'remounts'> = async () => ({});
