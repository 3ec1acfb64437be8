import type { Scenario } from './scenario.ts';

export const recordPageErrors: Scenario<'pageErrors'> = async () => ({});
