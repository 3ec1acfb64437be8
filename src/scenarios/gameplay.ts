import type { Scenario } from './scenario.ts';

export const recordGameplay: Scenario<'gameplay'> = (studio) =>
  studio.open({}, async () => ({
    state: 'playing',
    start: studio.settings.start ?? [],
    mounts: false,
    found: false,
    controls: [{ kind: 'hold', keys: ['ArrowRight'], opposite: ['ArrowLeft'], look: '' }],
    tried: [],
    title: '',
    engines: [],
  }));
