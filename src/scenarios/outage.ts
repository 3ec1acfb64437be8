import type { Scenario } from './scenario.ts';

export const recordOutage: Scenario<'outage'> = async () => ({});
