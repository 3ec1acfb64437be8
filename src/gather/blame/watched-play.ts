import { certainStepsOf, type Observed, observedOf, remaindersOf } from '../../analysis/blame/suspects.ts';
import { followsUnevenFrames, frameConstantsOf, steadyStepsOf } from '../../analysis/blame/uneven.ts';
import { strayLookOf } from '../../analysis/timing/same-play.ts';
import type { Remedy, Tally } from '../../model/calls/sites.ts';
import { UNEVEN_BEATS } from '../../model/page-api.ts';
import type { Sample } from '../../model/recordings/timed-play.ts';
import type { PairedAction } from '../../play/paired-actions.ts';
import type { Switcher } from '../../play/switcher.ts';
import { Budget } from '../budget.ts';
import type { GatherContext } from '../gatherer.ts';
import { playTurns, type Turn } from '../play-turns.ts';
import { DocumentTallies } from './document-tallies.ts';
import type { InstrumentedCode, ServedSite } from './instrumented.ts';

const SEED = 11;
const NO_REMEDIES: Remedy[] = [];
/** The first pairs tell how the game takes its time. The stretches that follow are at the fast rate alone, if they can be. */
const COUNTS = { firstPairs: 4, laterPairs: 16, stretches: 36 };
const MAX_LOADS = 6;
/** Of the time that is left: for the first pairs and the actions, for the rest of the play, and for the repeats. */
const TIME_SHARES = { needed: 0.5, spare: 0.15, repeats: 0.5 };
/** A game that reloads its page loses what was tallied since. */
const READ_EVERY = 6;

type Purpose = 'needed' | 'spare';

/** A part of play that each load can repeat. */
type Part = (switcher: Switcher) => Promise<Sample[] | undefined>;

export interface Suspects {
  steps: Remedy[];
  /** Numbers that may stand for the frame's time, and feed the steps. */
  constants: Remedy[];
  observed: Observed<ServedSite>[];
}

/** Where a load first drew otherwise than the watched one. */
export interface Parting {
  look: string;
  parts: number;
  byMs: number;
}

/** Play with the game's statements tallied, which further loads repeat with remedies. */
export class WatchedPlay {
  /** Time ran out in a part that a pass needs. */
  isCut = false;
  #repeats: Budget | undefined;
  readonly #played: { part: Part; samples: Sample[]; endedPlay: boolean }[] = [];

  constructor(
    readonly context: GatherContext,
    readonly code: InstrumentedCode,
    readonly rateHz: number,
  ) {}

  /** Plays for as long as there is time and `isWanted`, and returns the steps that go by frames. */
  async watch(actions: PairedAction[], isWanted: () => boolean): Promise<Suspects> {
    const { context, code, rateHz } = this;
    let budgets: Record<Purpose, Budget> | undefined;
    const hasTime = (purpose: Purpose): boolean => {
      const isShort = budgets?.[purpose].hasTime() === false;
      this.isCut ||= isShort && purpose === 'needed';
      return !isShort;
    };
    const played = this.#played;
    const tallies = new DocumentTallies();
    let isUneven = true;
    const fastHz = (): number => (isUneven ? rateHz / UNEVEN_BEATS.mean : rateHz);
    const [referenceHz = 60] = this.context.settings.rates;
    const observed = (): Observed<ServedSite>[] =>
      observedOf(
        tallies.all.filter((each) => [referenceHz, fastHz()].includes(each.rateHz)),
        code.sites,
        referenceHz,
      );
    const windows: Part = (switcher) => switcher.windows(rateHz).then((pair) => pair && [pair.sample]);
    const steady: Part = (switcher) => switcher.steady(rateHz).then((sample) => sample && [sample]);
    const acting = actions.map(
      (action): Part =>
        async (switcher) =>
          (await switcher.action(action, rateHz))?.samples,
    );

    function* turnsOf(parts: Part[], purpose: Purpose): Generator<Turn> {
      for (const [order, play] of parts.entries()) {
        if (!isWanted() || (played.length > 0 && code.sites.length === 0) || !hasTime(purpose)) return;
        const dropsFrames = isUneven;
        const part: Part = (switcher) => play(Object.assign(switcher, { dropsFrames }));
        yield code.with(NO_REMEDIES, async (switcher) => {
          // The time is shared out once the game has loaded.
          budgets ??= {
            needed: new Budget(context, TIME_SHARES.needed),
            spare: new Budget(context, TIME_SHARES.spare),
          };
          played.push({ part, samples: (await part(switcher)) ?? [], endedPlay: !switcher.isInPlay });
          if (!switcher.isInPlay || !hasTime('spare') || (parts.length - 1 - order) % READ_EVERY === 0)
            await tallies.read(switcher.session);
        });
      }
    }
    function* plan(): Generator<Turn> {
      yield* turnsOf(Array(COUNTS.firstPairs).fill(windows), 'needed');
      isUneven = followsUnevenFrames(observed());
      const later = isUneven ? Array(COUNTS.stretches).fill(steady) : Array(COUNTS.laterPairs).fill(windows);
      yield* turnsOf([...later.slice(0, COUNTS.firstPairs), ...acting], 'needed');
      yield* turnsOf(later.slice(COUNTS.firstPairs), 'spare');
    }
    await this.#play(plan());
    const fast = tallies.all.filter((each) => each.rateHz === fastHz());
    const atBothRates = observed();
    return {
      observed: atBothRates,
      steps: [
        ...remaindersOf(atBothRates),
        ...(isUneven ? steadyStepsOf(fast, code.sites) : certainStepsOf(atBothRates)),
      ],
      constants: frameConstantsOf(fast, code.sites),
    };
  }

  /** Plays the same again until it is drawn otherwise, for at most so many parts. */
  async repeat(remedies: Remedy[], most = Infinity): Promise<{ parting?: Parting; tallies: Tally[] }> {
    const { code } = this;
    this.#repeats ??= new Budget(this.context, TIME_SHARES.repeats);
    const hasTime = (): boolean => {
      // The load with no remedy makes the others count, so it always has its time.
      const isShort = remedies.length > 0 && !this.#repeats?.hasTime();
      this.isCut ||= isShort;
      return !isShort;
    };
    const played = this.#played.slice(0, most);
    const tallies = new DocumentTallies();
    let parting: Parting | undefined;
    let byMs = 0;
    function* plan(): Generator<Turn> {
      for (const [order, { part, samples, endedPlay }] of played.entries()) {
        if (parting || !hasTime()) return;
        yield code.with(remedies, async (switcher) => {
          const { playedMs } = switcher;
          if (endedPlay) switcher.exploresRestarts = false;
          const look = strayLookOf(samples, (await part(switcher)) ?? []);
          byMs += switcher.playedMs - playedMs;
          if (look) parting = { look, parts: order + 1, byMs };
          if (look && remedies.length > 0) await tallies.read(switcher.session);
        });
      }
    }
    await this.#play(plan());
    return { parting, tallies: tallies.all };
  }

  async #play(turns: Generator<Turn>): Promise<void> {
    let loads = 0;
    function* bounded(): Generator<Turn> {
      for (const turn of turns) {
        if (loads >= MAX_LOADS) return;
        yield turn;
      }
    }
    await playTurns(this.context, bounded(), {
      ...this.code.options,
      seed: SEED,
      onPlayed(_, load) {
        loads = load;
      },
    });
  }
}
