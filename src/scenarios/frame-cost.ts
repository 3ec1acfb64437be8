import type { Scenario } from './scenario.ts';

export const recordFrameCost: Scenario<'frameCost'> = async () => ({});
