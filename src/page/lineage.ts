import { FIRST_READING_MS } from '../model/page-api.ts';
import type { Clock } from './clock/clock.ts';
import { isWorker } from './natives.ts';
import { patchAccessor } from './patch.ts';

// A worker's first statement may read the time or draw a number, before any message can reach it. So what it inherits
// travels at the end of its name.
const SEPARATOR = '\nloop-audit ';
const SALT_FACTOR = 0x9e3779b1;

const [ownName, inherited = '0 0'] = isWorker ? ((globalThis as { name?: string }).name?.split(SEPARATOR) ?? []) : [];
const [originMs = 0, salt = 0] = inherited.split(' ').map(Number);

/** `originMs` is the document's time at which this worker's clock read 0. `salt` tells its random numbers from others'. */
export const lineage = { originMs, salt };

/** Hands the same down to the workers that are made here. */
export function passOnLineage(clock: Clock): void {
  if (isWorker) patchAccessor(globalThis, 'name', () => ({ get: () => ownName }));
  if (!globalThis.Worker) return;
  let count = 0;
  const naming: typeof Worker = new Proxy(Worker, {
    construct(target, [url, options], newTarget) {
      const heritage = `${originMs + clock.nowMs - FIRST_READING_MS} ${Math.imul(salt + ++count, SALT_FACTOR)}`;
      const named = Object.create(options ?? null, { name: { value: (options?.name ?? '') + SEPARATOR + heritage } });
      return Reflect.construct(target, [url, named], newTarget === naming ? target : newTarget);
    },
  });
  globalThis.Worker = naming;
}
