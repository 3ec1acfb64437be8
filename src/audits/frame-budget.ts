import { defineAudit } from './audit.ts';

export const frameBudget = defineAudit({
  id: 'frame-budget',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
