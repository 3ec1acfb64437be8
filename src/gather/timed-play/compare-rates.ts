import { steeredLooks } from '../../analysis/path.ts';
import { sum } from '../../analysis/statistics.ts';
import { type Assessed, assess, type Criteria, differs, wouldFail, Z } from '../../analysis/timing/assess.ts';
import { calibrationOf, mayMeasureDisplay } from '../../analysis/timing/calibration.ts';
import { isSuspect } from '../../analysis/timing/differences.ts';
import { ranked } from '../../analysis/timing/timed.ts';
import { scriptUse } from '../../browser/code-share.ts';
import type { Session } from '../../browser/session.ts';
import type { BootedRun, Pairs, RateComparison, Sample } from '../../model/recordings/timed-play.ts';
import { pairedActionsOf } from '../../play/paired-actions.ts';
import { Budget } from '../budget.ts';
import { needEveryControl } from '../gameplay.ts';
import type { GatherContext } from '../gatherer.ts';
import { playTurns, type Turn } from '../play-turns.ts';
import { identifying } from './identify.ts';
import { type Brief, firstLoad, repeatLoad } from './plan.ts';
import { stillsTurn } from './stills.ts';
import { steadyTurn, times } from './turns.ts';

const SEEDS = { first: 11, repeat: 111 };
/** Of the time that is left as a load begins. */
const TIME_SHARES = { needed: 0.7, failure: 0.55, spare: 0.2, repeat: 0.75 };
const MAX_SUSPECTS = 8;
/** Engines that average their frame times do so over at most some hundred frames. */
const ADAPTING_STRETCHES = 5;
const OPENING_STRETCHES = 3;
/** A game that cannot be restarted is loaded again for each round, so often for each purpose. */
const MOST_LOADS = { needed: 25, failure: 25, spare: 6 };

export interface Question extends Pick<Criteria, 'warn' | 'fail'>, Pick<Brief, 'frameRounds' | 'onFirstPairs'> {
  ratesHz: number[];
  /** The rates that are also played with every frame seen. */
  closeHz: number[];
  /** How long the game plays at the reference rate before anything is timed. */
  warmUpMs: number;
  /** The last thing to do in the first load. */
  finish?: Turn;
}

const noPairs = (): Pairs => ({ windows: [], actions: [], playedMs: 0 });

/** The share of the game's own JavaScript that has run. An engine's is left out where it has files of its own. */
async function ownCodeShare(context: GatherContext, session: Session): Promise<number | undefined> {
  const scripts = await scriptUse(session);
  const sites = await Promise.all(scripts.map(({ url }) => context.locate([{ url, line: 1, column: 1 }])));
  const own = scripts.filter((_, at) => sites[at]?.owner === 'game');
  return Number((sum(own.map(({ used }) => used)) / sum(own.map(({ length }) => length))).toFixed(2)) || undefined;
}

async function boot(context: GatherContext, off: Assessed[], rateHz: number, referenceHz: number): Promise<BootedRun> {
  const booted: BootedRun = { rateHz, opening: [], later: [] };
  const turns = [
    ...times(OPENING_STRETCHES, steadyTurn(booted.opening, rateHz)),
    ...times(ADAPTING_STRETCHES, steadyTurn([], referenceHz)),
    ...times(OPENING_STRETCHES, steadyTurn(booted.later, referenceHz)),
  ];
  await playTurns(context, turns.values(), { rateHz, seed: SEEDS.first });
  if (calibrationOf(booted, off) !== 'once') return booted;
  // A game that speeds up with each wave reaches any speed sooner or later, so one opening is set against another.
  const usual: Sample[] = [];
  await playTurns(context, times(OPENING_STRETCHES, steadyTurn(usual, referenceHz)).values(), { seed: SEEDS.first });
  return { ...booted, usual };
}

/**
 * Plays at the reference rate and others in one load, and plays again in a fresh one what seems to fail. Two loads drift
 * apart within seconds, so the rate changes within one and nothing has to stay in step.
 */
export async function compareRates(context: GatherContext, question: Question): Promise<RateComparison> {
  const { ratesHz, closeHz, frameRounds, onFirstPairs, warmUpMs, finish, warn, fail } = question;
  const gameplay = await needEveryControl(context);
  const record: RateComparison = {
    ratesHz,
    frameRuns: closeHz.map((rateHz) => ({ rateHz, motions: [] })),
    pairs: noPairs(),
    actions: { made: [], left: [] },
    identities: [],
  };
  if (gameplay.state !== 'playing' || ratesHz.length < 2) return record;

  const criteria = { steeredLooks: steeredLooks(gameplay.controls), warn, fail };
  let loads = 0;
  const playPlan = (pairs: Pairs, seed: number, plan: Iterator<Turn>): Promise<void> =>
    playTurns(context, plan, {
      seed,
      onPlayed(playedMs, load) {
        pairs.playedMs += playedMs;
        loads = load;
      },
    });
  const briefWith = (shares: Record<Parameters<Brief['hasTime']>[0], number>): Brief => {
    loads = 0;
    const budgets = {
      needed: new Budget(context, shares.needed),
      failure: new Budget(context, shares.failure),
      spare: new Budget(context, shares.spare),
    };
    return {
      criteria,
      actions: pairedActionsOf(gameplay.controls),
      frameRounds,
      onFirstPairs,
      hasTime: (purpose) => budgets[purpose].hasTime() && loads < MOST_LOADS[purpose],
      renewSpareTime() {
        budgets.spare = new Budget(context, shares.spare);
      },
    };
  };
  let assessed: Assessed[] = [];
  let off: Assessed[] = [];
  function* plan(): Generator<Turn> {
    // The time is shared out once the game has loaded.
    yield async (switcher) => {
      const motion = await switcher.play([], warmUpMs, switcher.referenceHz);
      record.loop = await context.locate(motion?.loops[0]?.stack ?? '');
    };
    yield* firstLoad(record, briefWith(TIME_SHARES));
    assessed = assess(record.pairs, criteria);
    off = ranked(
      assessed.filter(
        (signal) =>
          differs(signal, criteria) && (wouldFail(signal, criteria) ? isSuspect(signal) : signal.z >= Z.certain),
      ),
    );
    yield async ({ session }) => {
      record.codeShare = await ownCodeShare(context, session);
    };
    record.stills = [];
    yield stillsTurn(record.stills, gameplay, off, finish ? [] : assessed);
    if (finish) yield finish;
    yield* identifying(context, record, off, pairedActionsOf(gameplay.controls));
  }
  await playPlan(record.pairs, SEEDS.first, plan());

  const suspects = off
    .filter((signal) => wouldFail(signal, criteria))
    .sort((a, b) => b.z - a.z)
    .slice(0, MAX_SUSPECTS);
  const repeat = noPairs();
  const brief = briefWith({ ...TIME_SHARES, failure: TIME_SHARES.repeat });
  const mayCalibrate = mayMeasureDisplay(assessed, suspects, criteria);
  [record.booted] = await Promise.all([
    mayCalibrate && off[0] ? boot(context, off, off[0].worstHz, ratesHz[0] as number) : undefined,
    suspects.length > 0 && playPlan(repeat, SEEDS.repeat, repeatLoad(record, repeat, suspects, brief)),
  ]);
  return { ...record, ...(suspects.length > 0 && { repeat }) };
}
