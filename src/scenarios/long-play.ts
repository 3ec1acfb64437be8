import type { Scenario } from './scenario.ts';

export const recordLongPlay: Scenario<'longPlay'> = async () => ({});
