import { defineAudit } from './audit.ts';

export const slowDevice = defineAudit({
  id: 'slow-device',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
