import { defineAudit } from './audit.ts';

export const leaks = defineAudit({
  id: 'leaks',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
