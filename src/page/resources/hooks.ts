import type { HookName, PageState } from '../../model/calls/resources.ts';
import { authorHook } from '../probes/hook/hook-probe.ts';

export const availableHooks = (): PageState['hook'] => ({
  mount: typeof authorHook()?.mount === 'function',
  unmount: typeof authorHook()?.unmount === 'function',
});

let pending = 0;

export const hookPending = (): boolean => pending > 0;

/** Nothing waits for a hook here: it may itself wait for a frame or a timer, which need game time to pass. */
export function callHooks(names: HookName[]): void {
  for (const name of names) {
    pending++;
    (async () => authorHook()?.[name]?.())()
      .catch((error) => reportError(error))
      .finally(() => pending--);
  }
}
