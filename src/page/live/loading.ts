import type { Clock } from '../clock/clock.ts';
import { realNow } from '../natives.ts';
import type { PendingIo } from '../pending-io.ts';
import { onTrusted } from './trusted.ts';

/** A wait that is shorter than this is not felt, and an input that was lost in it would be. */
const FELT_MS = 250;
const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];

/**
 * Game time stands still in the middle of a frame while an engine loads. A replay could give an input only after that, when
 * the engine listens, so what goes down meanwhile is dropped.
 */
export function dropInputWhileLoading(clock: Clock, work: PendingIo): void {
  let frameMs = realNow();
  clock.beforeFrame.push(() => {
    frameMs = realNow();
  });
  const isLoading = (): boolean => work.busy && realNow() - frameMs > FELT_MS;
  function drop(event: Event): void {
    event.stopImmediatePropagation();
    event.preventDefault();
  }

  onTrusted(['keydown'], (event) => isLoading() && drop(event));
  let isPressDropped = false;
  onTrusted(PRESS_EVENTS, (event) => {
    if (event.type === 'pointerdown') isPressDropped = isLoading();
    if (isPressDropped) drop(event);
    if (event.type === 'click') isPressDropped = false;
  });
}
