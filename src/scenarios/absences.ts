import type { Scenario } from './scenario.ts';

export const recordAbsences: Scenario<'absences'> = async () => ({});
