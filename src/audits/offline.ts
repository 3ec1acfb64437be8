import { defineAudit } from './audit.ts';

export const offline = defineAudit({
  id: 'offline',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
