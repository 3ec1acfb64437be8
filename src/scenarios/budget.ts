import type { Studio } from './scenario.ts';

/** A share of the real time that is left. All that is left out for lack of it is on record, so that no audit passes without it. */
export class Budget {
  readonly #studio: Pick<Studio, 'remainingMs' | 'gap'>;
  readonly #reserveMs: number;

  constructor(studio: Pick<Studio, 'remainingMs' | 'gap'>, share = 1) {
    this.#studio = studio;
    this.#reserveMs = studio.remainingMs() * (1 - share);
  }

  hasTime(costMs = 0): boolean {
    return this.#studio.remainingMs() - costMs > this.#reserveMs;
  }

  cut(what: string): void {
    this.#studio.gap(`The time limit left out ${what}. Raise --timeout, or narrow the run with --only.`);
  }

  /** Whether there is time for a part of the work. If there is not, it is cut. */
  allows(what: string, costMs = 0): boolean {
    if (this.hasTime(costMs)) return true;
    this.cut(what);
    return false;
  }
}
