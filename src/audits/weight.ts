import { defineAudit } from './audit.ts';

export const weight = defineAudit({
  id: 'weight',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
