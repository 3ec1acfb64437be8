import { LIVE_BINDING, type LiveMessage } from '../../model/calls/live.ts';
import type { Clock } from '../clock/clock.ts';
import type { Family } from '../family.ts';
import { toJson } from '../natives.ts';
import type { RealWork } from '../real-work.ts';
import { recordKeys } from './keys.ts';
import { dropInputWhileLoading } from './loading.ts';
import { recordPointer } from './pointer.ts';

/** Reports what a person does to this document. It must come before the guards, which take pointer lock over. */
export function installRecorder(family: Family, clock: Clock, work: RealWork): (message: LiveMessage) => void {
  const binding: (text: string) => void = Reflect.get(globalThis, LIVE_BINDING);
  Reflect.deleteProperty(globalThis, LIVE_BINDING);
  const send = (message: LiveMessage): void => binding(toJson(message));
  dropInputWhileLoading(clock, work);
  recordKeys(send);
  recordPointer(family, (action) => send({ action }));
  return send;
}
