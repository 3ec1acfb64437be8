// Cuts any gap in the page's clock short, whether it comes from a hidden tab or a hitch.

const MAX_GAP_MS = 100;

const realNow = performance.now.bind(performance);
const requestNative = requestAnimationFrame.bind(window);
let seenMs = realNow();
let lostMs = 0;
let frameMs = 0;

/** Time is cut on reading, so that the clock never runs backwards and a busy-wait still ends. */
function now(): number {
  const realMs = realNow();
  lostMs += Math.max(realMs - seenMs - MAX_GAP_MS, 0);
  seenMs = realMs;
  return realMs - lostMs;
}

/** Reads the clock first in every frame, so that a page that is merely idle loses no time. */
function heartbeat(stampMs: number): void {
  requestNative(heartbeat);
  now();
  // The first stamp after a hitch can be from before it.
  frameMs = Math.max(frameMs, stampMs - lostMs);
}

requestNative(heartbeat);
performance.now = now;
window.requestAnimationFrame = (callback) => requestNative(() => callback(frameMs));

const eventTime = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp')?.get as () => number;
Object.defineProperty(Event.prototype, 'timeStamp', {
  get() {
    now();
    return eventTime.call(this) - lostMs;
  },
});

export {};
