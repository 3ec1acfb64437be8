import type { PageOptions } from '../model/page-api.ts';
import type { Clock } from './clock/clock.ts';

/** One frame or worker, as the parts of the runtime share it. */
export interface Realm {
  options: PageOptions;
  clock: Clock;
  isWorker: boolean;
  /** Adds a listener that no probe and no resource watcher sees. It captures, and runs before the game's own. */
  listen<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void;
  /** Game time stands still until the work ends, within a bound. */
  waitFor(work: Promise<unknown>, limitMs?: number): void;
}
