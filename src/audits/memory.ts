import { defineAudit } from './audit.ts';

export const memory = defineAudit({
  id: 'memory',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
