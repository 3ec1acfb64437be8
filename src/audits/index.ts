import { allocation } from './allocation.ts';
import type { Audit } from './audit.ts';
import { background } from './background.ts';
import { errors } from './errors.ts';
import { frameBudget } from './frame-budget.ts';
import { input } from './input.ts';
import { leaks } from './leaks.ts';
import { memory } from './memory.ts';
import { offline } from './offline.ts';
import { portal } from './portal.ts';
import { refreshRate } from './refresh-rate.ts';
import { remount } from './remount.ts';
import { slowDevice } from './slow-device.ts';
import { smoothness } from './smoothness.ts';
import { stall } from './stall.ts';
import { weight } from './weight.ts';

export const AUDITS: Audit[] = [
  refreshRate,
  input,
  slowDevice,
  smoothness,
  stall,
  background,
  leaks,
  remount,
  memory,
  frameBudget,
  allocation,
  weight,
  offline,
  errors,
  portal,
];
