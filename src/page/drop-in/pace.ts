// Gives the page at most 60 animation frames a second. At 60 Hz and below it changes nothing.

const STEP_MS = 1000 / 60;
/** A frame this early still counts, or jitter would drop frames at 60 Hz. */
const EARLY_MS = 2;

const requestNative = requestAnimationFrame.bind(window);
const cancelNative = cancelAnimationFrame.bind(window);
/** By the id that the game holds, the request that now stands for it. */
const requests = new Map<number, number>();
let dueMs = 0;
let shownMs: number | undefined;

/** Gives one answer to all callbacks of a frame, since they share its stamp. */
function isShown(stampMs: number): boolean {
  if (stampMs === shownMs) return true;
  if (stampMs < dueMs - EARLY_MS) return false;
  shownMs = stampMs;
  // Lateness of under a step is made up, so that uneven frames still average 60 a second.
  dueMs = (stampMs - dueMs < STEP_MS ? dueMs : stampMs) + STEP_MS;
  return true;
}

/** Each callback keeps a request of its own. Batched into one, a second loop would be hidden from the audit. */
function request(callback: FrameRequestCallback): number {
  function frame(stampMs: number): void {
    if (isShown(stampMs)) {
      requests.delete(id);
      callback(stampMs);
    } else requests.set(id, requestNative(frame));
  }
  const id = requestNative(frame);
  return id;
}

function cancel(id: number): void {
  cancelNative(requests.get(id) ?? id);
  requests.delete(id);
}

Object.assign(window, { requestAnimationFrame: request, cancelAnimationFrame: cancel });
if ('webkitRequestAnimationFrame' in window) {
  Object.assign(window, { webkitRequestAnimationFrame: request, webkitCancelAnimationFrame: cancel });
}

export {};
