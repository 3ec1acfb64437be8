import type { Scenario } from './scenario.ts';

export const recordRates: Scenario<'rates'> = async () => ({});
