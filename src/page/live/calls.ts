import type { LiveCalls } from '../../model/calls/live.ts';
import type { ChildContexts } from '../child-contexts.ts';
import { isWorker, listen, rendered, within } from '../natives.ts';

/** A window that is covered or minimised gets no frames. */
const FRAME_LIMIT_MS = 50;

/** Whether a press drags selected text depends on real time, and the game would get no moves while it does. */
export function refuseTextDrags(): void {
  if (isWorker) return;
  listen(window, 'dragstart', (event) => {
    const [source] = event.composedPath() as [HTMLElement];
    if (event.isTrusted && !source.draggable) event.preventDefault();
  });
}

export const liveCalls = (contexts: ChildContexts): LiveCalls => ({
  async awaitDisplay() {
    if (!contexts.isChild) await within(FRAME_LIMIT_MS, rendered());
  },
  isAt(selector, { x, y }) {
    try {
      return !isWorker && !!document.elementFromPoint(x - contexts.offset.x, y - contexts.offset.y)?.closest(selector);
    } catch {
      // `find` names a selector that is not one.
      return false;
    }
  },
  unlockPointer() {
    if (!isWorker && document.pointerLockElement) document.exitPointerLock();
  },
  selectField() {
    if (!isWorker && document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  },
});
