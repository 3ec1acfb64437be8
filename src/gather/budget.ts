import { hasCode } from '../model/errors.ts';
import type { GatherContext } from './gatherer.ts';

/** A share of the real time that is left. All that is left out for lack of it is on record, so that no audit passes without it. */
export class Budget {
  readonly #context: Pick<GatherContext, 'remainingMs' | 'gap'>;
  readonly #reserveMs: number;

  constructor(context: Pick<GatherContext, 'remainingMs' | 'gap'>, share = 1) {
    this.#context = context;
    this.#reserveMs = context.remainingMs() * (1 - share);
  }

  hasTime(costMs = 0): boolean {
    return this.#context.remainingMs() - costMs > this.#reserveMs;
  }

  cut(what: string): void {
    this.#context.gap(`The time limit left out ${what}. Raise --timeout, or narrow the run with --only.`);
  }

  /** Whether there is time for a part of the work. If there is not, it is cut. */
  allows(what: string, costMs = 0): boolean {
    if (this.hasTime(costMs)) return true;
    this.cut(what);
    return false;
  }
}

/** For `catch`: what the time limit stops gives nothing, and the rest of its recording is kept, with a gap. */
export function unlessOutOfTime(error: unknown): undefined {
  if (!hasCode(error, 'timeout')) throw error;
}
