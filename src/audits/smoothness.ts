import { defineAudit } from './audit.ts';

export const smoothness = defineAudit({
  id: 'smoothness',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
