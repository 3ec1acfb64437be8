import type { Scenario } from './scenario.ts';

export const recordBackground: Scenario<'background'> = async () => ({});
