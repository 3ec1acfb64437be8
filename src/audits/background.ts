import { defineAudit } from './audit.ts';

export const background = defineAudit({
  id: 'background',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
