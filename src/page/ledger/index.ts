import type { LedgerCalls } from '../../model/calls/ledger.ts';
import type { Realm } from '../realm.ts';

export function installLedger(_realm: Realm): LedgerCalls {
  return {};
}
