import { defineAudit } from './audit.ts';

export const remount = defineAudit({
  id: 'remount',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
