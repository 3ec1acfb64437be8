import { defineAudit } from './audit.ts';

export const input = defineAudit({
  id: 'input',
  question: '',
  needs: [],
  thresholds: {},
  judge: () => ({ verdict: 'error', summary: 'This audit is not built.' }),
});
