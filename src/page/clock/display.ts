import { UNEVEN_BEATS } from '../../model/page-api.ts';
import { mulberry32 } from '../../model/random.ts';

/**
 * Every display runs this much slower than its name, as most real ones do. At exactly 60 Hz a third of the frames would
 * be 16.6 ms apart, fall short of a limiter's 1000 / 60, and make the baseline the outlier.
 */
export const SLOWNESS = 1.004;
const JITTER_MS = 0.03;

/** When frames begin. Stamps have a phase, jitter and Chromium's 0.1 ms grain. */
export class Display {
  readonly #periodMs: number;
  readonly #originMs: number;
  readonly #random: () => number;
  readonly #isUneven: boolean;
  #shown = 0;
  #index = 0;
  #stampMs: number;

  constructor(rateHz: number, seed: number, nowMs: number, isUneven = false) {
    this.#isUneven = isUneven;
    this.#periodMs = (1000 / rateHz) * SLOWNESS;
    this.#random = mulberry32(seed);
    this.#originMs = nowMs + this.#periodMs * (0.3 + 0.6 * this.#random());
    this.#stampMs = this.#stampOf(0);
  }

  /** The next frame's stamp. After a long task that is the latest beat that has passed, not each one missed. */
  next(nowMs: number): number {
    const passed = Math.floor((nowMs - this.#originMs) / this.#periodMs);
    if (passed > this.#index) this.#seek(passed);
    return this.#stampMs;
  }

  shown(): void {
    const { cycle } = UNEVEN_BEATS;
    this.#seek(this.#index + (this.#isUneven ? (cycle[this.#shown++ % cycle.length] as number) : 1));
  }

  #seek(index: number): void {
    this.#index = index;
    this.#stampMs = this.#stampOf(index);
  }

  #stampOf(index: number): number {
    const jitterMs = (this.#random() - 0.5) * JITTER_MS;
    return Math.round((this.#originMs + index * this.#periodMs + jitterMs) * 10) / 10;
  }
}
