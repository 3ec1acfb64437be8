import { defineAudit } from './audit.ts';

export const refreshRate = defineAudit({
  id: 'refresh-rate',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
