import type { FrameTimes } from '../../model/calls/cost.ts';
import { realNow } from '../natives.ts';
import type { Realm } from '../realm.ts';

/**
 * A callback ends with the microtasks that it caused, and a chain of this many awaits is followed. The clock's own
 * `afterTask` is too late: the browser may render, or decode an image, before it.
 */
const MICROTASK_ROUNDS = 12;
const enqueue = queueMicrotask.bind(globalThis);

/** Times the game's callbacks in real time. It costs nothing until it is started. */
export function createStopwatch({ clock, isWorker }: Realm) {
  const blank = (): FrameTimes => ({ isWorker, scriptMs: [], drawCalls: [], callbacks: 0, untimedDraws: 0 });
  let times = blank();
  let hooked = false;
  let beganMs = 0;
  let rounds = MICROTASK_ROUNDS;
  let spentMs = 0;
  let draws = 0;

  function drain(): void {
    if (++rounds < MICROTASK_ROUNDS) enqueue(drain);
    else spentMs += realNow() - beganMs;
  }

  function hook(): void {
    clock.beforeTask.push(({ kind }) => {
      if (kind === 'internal') return;
      times.callbacks++;
      rounds = 0;
      enqueue(drain);
      beganMs = realNow();
    });
    clock.afterFrame.push(() => {
      times.scriptMs.push(spentMs);
      times.drawCalls.push(draws);
      spentMs = draws = 0;
    });
  }

  return {
    start(): void {
      if (!hooked) hook();
      hooked = true;
      times = blank();
      spentMs = draws = 0;
    },
    read: (): FrameTimes => times,
    countDraw(): void {
      draws++;
      if (rounds === MICROTASK_ROUNDS) times.untimedDraws++;
    },
  };
}
