import type { Scenario } from './scenario.ts';

export const recordPortalFacts: Scenario<'portalFacts'> = async () => ({});
