import { defineAudit } from './audit.ts';

export const stall = defineAudit({
  id: 'stall',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
