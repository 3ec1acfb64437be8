import type { Assessed } from '../../analysis/timing/assess.ts';
import { goesByFrames } from '../../analysis/timing/per-frame.ts';
import type { Pairs } from '../../model/recordings/timed-play.ts';
import type { PairedAction } from '../../play/paired-actions.ts';
import type { Turn } from '../play-turns.ts';
import { actionTurn, reloadTurn, windowsTurn } from './turns.ts';

/** After this many pairs in a row without a signal, the game has moved on from what showed it, and is loaded again. */
const PATIENCE = { windows: 8, actions: 4 };

const MAX_VAIN_LOADS = 2;

/** The rate that is furthest from the reference, where what depends on the length of a step differs most. */
export function furthestOf([referenceHz = 60, ...ratesHz]: number[]): number {
  const distance = (rateHz: number): number => Math.abs(Math.log(rateHz / referenceHz));
  return ratesHz.reduce((best, rateHz) => (distance(rateHz) > distance(best) ? rateHz : best));
}

/** Chooses the pairs that tell most about one signal. */
export class Pursuit {
  /** It was not shown again even in fresh loads. */
  isLost = false;
  #readings = 0;
  #misses = 0;
  #turns = 0;
  #vainLoads = 0;
  #undoing?: PairedAction;
  #undoingsTried = 0;

  constructor(
    readonly pairs: Pairs,
    readonly ratesHz: number[],
    readonly actions: PairedAction[],
  ) {}

  /** `readings` is how often the signal has been read in these pairs so far. */
  next(signal: Assessed, readings: number): Turn {
    const action = this.actions.find(({ name }) => name === signal.action);
    const isShown = readings > this.#readings;
    this.#readings = readings;
    this.#misses = isShown ? 0 : this.#misses + 1;
    if (isShown) this.#vainLoads = 0;
    // A signal that is rare, or comes late, is waited for as long as it took before.
    const patience = action ? PATIENCE.actions : Math.max(PATIENCE.windows, 2 * signal.pairsApart);
    if (this.#misses > patience) {
      this.isLost = ++this.#vainLoads > MAX_VAIN_LOADS;
      this.#misses = 0;
      if (!this.isLost) return reloadTurn;
    }
    // An action that no longer acts may have driven its entity to a wall, from which another brings it back.
    if (action?.scripts.length === 1 && this.#misses > 1) {
      const others = this.actions.filter((other) => other !== action);
      this.#undoing = others[this.#undoingsTried++ % others.length];
    }
    const rateHz = this.#rateFor(signal);
    return action ? actionTurn(this.pairs, action, rateHz, this.#undoing) : windowsTurn(this.pairs, rateHz);
  }

  #rateFor({ measure, readings, pairs, worstHz }: Assessed): number {
    const others = this.ratesHz.slice(1);
    if (measure === 'amount') return pairs === readings.length ? furthestOf(this.ratesHz) : worstHz;
    const followsRate = readings.filter(goesByFrames).length >= readings.length / 2;
    return followsRate ? (others[this.#turns++ % others.length] as number) : worstHz;
  }
}
