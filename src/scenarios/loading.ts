import type { Scenario } from './scenario.ts';

export const recordLoading: Scenario<'loading'> = async () => ({});
