// Gives the page at most 60 animation frames a second. At 60 Hz and below it changes nothing.

const STEP_MS = 1000 / 60;
/** A frame this early still counts, or jitter would drop frames at 60 Hz. */
const EARLY_MS = 2;

const requestNative = requestAnimationFrame.bind(window);
const callbacks = new Map<number, FrameRequestCallback>();
let lastId = 0;
let waiting = false;
let dueMs = 0;

function frame(stampMs: number): void {
  if (stampMs < dueMs - EARLY_MS) {
    requestNative(frame);
    return;
  }
  waiting = false;
  // Lateness of under a step is made up, so that uneven frames still average 60 a second.
  dueMs = (stampMs - dueMs < STEP_MS ? dueMs : stampMs) + STEP_MS;
  for (const [id, callback] of [...callbacks]) {
    if (!callbacks.delete(id)) continue;
    try {
      callback(stampMs);
    } catch (error) {
      reportError(error);
    }
  }
}

function request(callback: FrameRequestCallback): number {
  if (!waiting) requestNative(frame);
  waiting = true;
  callbacks.set(++lastId, callback);
  return lastId;
}

function cancel(id: number): void {
  callbacks.delete(id);
}

Object.assign(window, { requestAnimationFrame: request, cancelAnimationFrame: cancel });
if ('webkitRequestAnimationFrame' in window) {
  Object.assign(window, { webkitRequestAnimationFrame: request, webkitCancelAnimationFrame: cancel });
}

export {};
