import { defineAudit } from './audit.ts';

export const portal = defineAudit({
  id: 'portal',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
