export const AUDIT_IDS = [
  'refresh-rate',
  'input',
  'slow-device',
  'smoothness',
  'stall',
  'background',
  'leaks',
  'remount',
  'memory',
  'frame-budget',
  'allocation',
  'weight',
  'offline',
  'errors',
  'portal',
] as const;

export type AuditId = (typeof AUDIT_IDS)[number];
