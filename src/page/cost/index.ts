import type { CostCalls } from '../../model/calls/cost.ts';
import type { Realm } from '../realm.ts';

export function installCost(_realm: Realm): CostCalls {
  return {};
}
