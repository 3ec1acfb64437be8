import { LIVE_BINDING, type LiveMessage } from '../../model/calls/live.ts';
import type { ChildContexts } from '../child-contexts.ts';
import type { Clock } from '../clock/clock.ts';
import { toJson } from '../natives.ts';
import { patchMethod } from '../patch.ts';
import type { PendingIo } from '../pending-io.ts';
import { recordKeys } from './keys.ts';
import { dropInputWhileLoading } from './loading.ts';
import { recordPointer } from './pointer.ts';

/** A replay always gets WebGL. An engine that was refused it here would draw in another way, and miss its checkpoints. */
function grantSlowWebGl(): void {
  patchMethod(
    HTMLCanvasElement.prototype,
    'getContext',
    (native) =>
      function (...args) {
        const [type, wishes] = args;
        const isChoosy = wishes?.failIfMajorPerformanceCaveat;
        return native.apply(this, isChoosy ? [type, { ...wishes, failIfMajorPerformanceCaveat: false }] : args);
      },
  );
}

/** Reports what a person does to this document. It must come before the guards, which take pointer lock over. */
export function installRecorder(
  contexts: ChildContexts,
  clock: Clock,
  work: PendingIo,
): (message: LiveMessage) => void {
  const binding: (text: string) => void = Reflect.get(globalThis, LIVE_BINDING);
  Reflect.deleteProperty(globalThis, LIVE_BINDING);
  const send = (message: LiveMessage): void => binding(toJson(message));
  grantSlowWebGl();
  dropInputWhileLoading(clock, work);
  recordKeys(send);
  recordPointer(contexts, (action) => send({ action }));
  return send;
}
