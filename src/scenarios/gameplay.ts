import type { Scenario } from './scenario.ts';

export const recordGameplay: Scenario<'gameplay'> = () => Promise.reject(new Error('not built'));
