import { defineAudit } from './audit.ts';

export const allocation = defineAudit({
  id: 'allocation',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
