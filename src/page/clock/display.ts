import { mulberry32 } from '../../model/random.ts';

/**
 * When frames begin. Stamps have a phase, jitter and Chromium's 0.1 ms grain: exact multiples of 1000/60 sit on
 * limiters' thresholds and would make the baseline the outlier.
 */
export class Display {
  readonly #periodMs: number;
  readonly #originMs: number;
  readonly #random: () => number;
  #index = 0;
  #stampMs: number;

  constructor(rateHz: number, seed: number, nowMs: number) {
    this.#periodMs = 1000 / rateHz;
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
    this.#seek(this.#index + 1);
  }

  #seek(index: number): void {
    this.#index = index;
    this.#stampMs = this.#stampOf(index);
  }

  #stampOf(index: number): number {
    const jitterMs = (this.#random() - 0.5) * 0.1;
    return Math.round((this.#originMs + index * this.#periodMs + jitterMs) * 10) / 10;
  }
}
