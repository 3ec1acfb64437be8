export interface LoopOptions {
  /** Default 60. */
  stepsPerSecond?: number;
  /** The most steps in one frame; any more time is dropped. Default 5. */
  maxSteps?: number;
  /** Default true. With false the Page Visibility API is not used, for a portal that pauses the game itself. */
  pauseWhenHidden?: boolean;
}

export interface Loop {
  /** Does nothing when the loop is already started. */
  start(): void;
  /** Leaves no frame request and no listener. It may be called from `step` or `draw`. */
  stop(): void;
}

/** In steps. At 60 steps a second it is 2 ms, which covers browsers that round timestamps to 1 ms. */
const JITTER = 1 / 8;

/**
 * Calls `step` at a fixed rate on any display, and `draw` once a frame. `alpha`, from 0 to 1, is how far the frame lies
 * between the state before the last step and the state after it. The loop pauses while the page is hidden.
 */
export function createLoop(
  step: (dtSeconds: number) => void,
  draw: (alpha: number) => void,
  { stepsPerSecond = 60, maxSteps = 5, pauseWhenHidden = true }: LoopOptions = {},
): Loop {
  if (!(stepsPerSecond > 0 && stepsPerSecond < Infinity && Number.isInteger(maxSteps) && maxSteps > 0)) {
    throw new RangeError('stepsPerSecond must be a positive number and maxSteps a positive integer');
  }
  let started = false;
  let request = 0;
  /** Null, not 0, when there is no last frame: 0 is a valid timestamp. */
  let lastMs: number | null = null;
  let debt = 0;

  function frame(nowMs: number): void {
    request = requestAnimationFrame(frame);
    const elapsed = lastMs === null ? 0 : (Math.max(nowMs - lastMs, 0) * stepsPerSecond) / 1000;
    lastMs = nowMs;
    debt = Math.min(debt + elapsed, maxSteps);
    const steps = stepsDue(elapsed, debt);
    debt -= steps;
    for (let done = 0; done < steps && lastMs !== null; done++) step(1 / stepsPerSecond);
    if (lastMs !== null) draw(Math.min(Math.max(debt, 0), 1));
  }

  function schedule(): void {
    cancelAnimationFrame(request);
    lastMs = null;
    if (started && !(pauseWhenHidden && document.hidden)) request = requestAnimationFrame(frame);
  }

  return {
    start() {
      if (started) return;
      started = true;
      if (pauseWhenHidden) document.addEventListener('visibilitychange', schedule);
      schedule();
    },
    stop() {
      started = false;
      document.removeEventListener('visibilitychange', schedule);
      schedule();
    },
  };
}

/**
 * A frame that lasts about a whole number of steps gets that number, or jitter at 60 Hz would give 0, 2, 0, 2. The
 * difference stays in the debt, so no time is gained or lost.
 */
function stepsDue(elapsed: number, debt: number): number {
  const whole = Math.round(elapsed);
  const rest = debt - whole;
  const steady = Math.abs(elapsed - whole) < JITTER && rest > -JITTER && rest < 1 + JITTER;
  return steady ? whole : Math.max(Math.floor(debt), 0);
}
