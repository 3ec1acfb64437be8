import { FIRST_STAMPS_MS, type Visibility } from '../model/page-api.ts';
import type { ChildContexts } from './child-contexts.ts';
import type { Animations } from './clock/animations.ts';
import { Display } from './clock/display.ts';
import type { MicrotaskScheduler } from './microtask-scheduler.ts';
import { hop } from './natives.ts';
import type { PendingIo } from './pending-io.ts';
import type { Realm } from './realm.ts';

const FIREFOX_HIDDEN_HZ = 1;
/** Workers' timers are not throttled, so a hidden page still keeps close step with them. */
const CHILD_STEP_MS = 20;

/** Moves game time on: the top document by its display, a frame or worker by its parent's ticks. */
export class Driver {
  readonly #realm: Realm;
  readonly #pendingIo: PendingIo;
  readonly #microtasks: MicrotaskScheduler;
  readonly #contexts: ChildContexts;
  readonly #animations: Animations | undefined;
  /** Called after each tick, for what was drawn outside any callback. */
  afterTick: () => void = () => {};
  /** Where a person plays: told before each tick how far into the advance it goes. */
  beforeLiveTick: ((tickMs: number) => void) | undefined;
  /** A frame or worker below has read back a canvas whose draws were being dropped. */
  readBackBelow = false;
  #rateHz: number;
  #display: Display | undefined;
  #visibility: Visibility = 'visible';
  #firstStampMs: number | undefined;

  constructor(
    realm: Realm,
    pendingIo: PendingIo,
    microtasks: MicrotaskScheduler,
    contexts: ChildContexts,
    animations?: Animations,
  ) {
    this.#realm = realm;
    this.#pendingIo = pendingIo;
    this.#microtasks = microtasks;
    this.#contexts = contexts;
    this.#animations = animations;
    const { options } = realm;
    this.#rateHz = options.rateHz;
    this.setRate(options.rateHz, options.seed);
    this.#firstStampMs = options.firstStamp === 'late' ? undefined : FIRST_STAMPS_MS[options.firstStamp];
  }

  setRate(rateHz: number, jitterSeed: number, isUneven = false): void {
    this.#rateHz = rateHz;
    this.#display = new Display(rateHz, jitterSeed, this.#realm.clock.nowMs, isUneven);
  }

  setVisibility(visibility: Visibility): void {
    const rateIn = (state: Visibility): number =>
      state === 'chrome' ? 0 : state === 'firefox' ? FIREFOX_HIDDEN_HZ : this.#rateHz;
    const rateHz = rateIn(visibility);
    if (rateHz !== rateIn(this.#visibility)) {
      this.#display = rateHz ? new Display(rateHz, this.#realm.options.seed, this.#realm.clock.nowMs) : undefined;
    }
    this.#visibility = visibility;
  }

  /** Lets the browser finish what an input or a loaded file has set off. */
  async catchUp(): Promise<void> {
    await hop();
    await this.#pendingIo.settle();
    if (!this.beforeLiveTick) this.#microtasks.bePrompt();
  }

  /** Returns the number of frames shown. */
  async advance(durationMs: number, maxFrames: number, stopped: () => boolean): Promise<number> {
    const { clock } = this.#realm;
    const fromMs = clock.nowMs;
    const endMs = fromMs + durationMs;
    let frames = 0;
    while (clock.nowMs < endMs && frames < maxFrames && !stopped()) {
      const stampMs = this.#firstStampMs ?? this.#display?.next(clock.nowMs) ?? Infinity;
      const lagMs = !this.#display && this.#contexts.hasChildren() ? CHILD_STEP_MS : Infinity;
      const timeMs = Math.min(stampMs, endMs, clock.nowMs + lagMs);
      const frame = timeMs === stampMs;
      if (this.beforeLiveTick) {
        // A person's input comes between two tasks. With each tick in one task, a replay can give it at the same moment.
        await hop();
        await this.#microtasks.next(clock.nowMs);
        this.beforeLiveTick(timeMs - fromMs);
      }
      await this.tick(timeMs, frame);
      if (!frame) continue;
      if (this.#firstStampMs === undefined) this.#display?.shown();
      this.#firstStampMs = undefined;
      frames++;
    }
    return frames;
  }

  async tick(timeMs: number, frame: boolean): Promise<void> {
    const { clock } = this.#realm;
    // A loop on postMessage polls the clock. It must see time pass between frames, or it would seem tied to them.
    while (this.#microtasks.chattered && clock.nowMs + 1 < timeMs) {
      this.#microtasks.chattered = false;
      await clock.runTimers(clock.nowMs + 1);
      await hop();
    }
    await clock.runTimers(timeMs);
    this.#animations?.sync();
    if (frame) await clock.runFrame(timeMs);
    if (this.#contexts.hasChildren() && (await this.#contexts.tick(timeMs, frame)).includes(true))
      this.readBackBelow = true;
    if (this.#pendingIo.busy) await this.#pendingIo.settle();
    this.afterTick();
  }
}
