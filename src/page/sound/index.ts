import type { SoundCalls } from '../../model/calls/sound.ts';
import type { Realm } from '../realm.ts';

export function installSound(_realm: Realm): SoundCalls {
  return {};
}
