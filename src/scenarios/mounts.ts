import type { Scenario } from './scenario.ts';

export const recordMounts: Scenario<'mounts'> = async () => ({});
