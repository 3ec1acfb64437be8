import { defineAudit } from './audit.ts';

export const errors = defineAudit({
  id: 'errors',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
