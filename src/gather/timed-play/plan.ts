import { travellers } from '../../analysis/path.ts';
import {
  type Assessed,
  assess,
  type Criteria,
  differs,
  reassess,
  repeatOf,
  wouldFail,
  Z,
} from '../../analysis/timing/assess.ts';
import { goesByFrames } from '../../analysis/timing/per-frame.ts';
import { isGameplay } from '../../analysis/timing/roles.ts';
import { keyOf, signalsOf } from '../../analysis/timing/signals.ts';
import { isOffThroughout, isTimedEnough, MIN_PLAYED_MS, untimedRates } from '../../analysis/timing/timed.ts';
import type { Session } from '../../browser/session.ts';
import type { Pairs, RateComparison } from '../../model/recordings/timed-play.ts';
import type { PairedAction } from '../../play/paired-actions.ts';
import type { Turn } from '../play-turns.ts';
import { furthestOf, Pursuit } from './pursuit.ts';
import { actionTurn, framesTurn, reloadTurn, windowsTurn } from './turns.ts';

export interface Brief {
  criteria: Criteria;
  actions: PairedAction[];
  /** How often each rate is played with every frame seen, if something travels. */
  frameRounds: number;
  /** Whether there is time for what a pass needs, for what may be a failure, or for making more sure. */
  hasTime(purpose: 'needed' | 'failure' | 'spare'): boolean;
  /** Actions must not use up the spare time of the windows. */
  renewSpareTime(): void;
  /** Told after the first pairs whether they show the whole game to be off. */
  onFirstPairs?(isOff: boolean, session: Session): void;
}

const PLAY_MS = 60_000;
/** Play goes on for this long at most while an answer is not certain. */
const LONGEST_PLAY_MS = 200_000;
/** Enough for a game that is wrong throughout to show it, at each rate. */
const FIRST_PAIRS = 15;
/** The first moments may be the only ones in which a ball flies, so they go to windows. */
const OPENING_PAIRS = 3;
const MAX_FRAME_ROUNDS = 3;
/** Among many signals some always look odd. A closer look ends once this many have come to nothing. */
const MAX_FALSE_LEADS = { actions: 2, windows: 4 };
/** A repeat in which a signal was read this often and left it in doubt has cleared it. */
const CLEARING_PAIRS = 8;
/** In a signal that is this steady, two pairs that are off at one rate are worth following. */
const SHARP = { scatter: 0.05, readings: 5, agreement: 0.9 };
/** An action is made again for as long as nearly all of its pairs agree, which gives this share of the greatest deviation. */
const ACTION_AGREEMENT = 0.7;
/** Spawns are so few in a minute that a fainter sign is followed. */
const PROMISING_SPAWNS_Z = 1.6;
/** On a board, most moves do nothing. */
const MOST_TRIES = 8;
const MOST_FRESH_STARTS = 4;

type Turns = Generator<Turn, void, undefined>;

/** The other turns stay to be played later. */
function* asLongAs(goesOn: () => boolean, turns: Turns): Turns {
  while (goesOn()) {
    const { done, value } = turns.next();
    if (done) return;
    yield value;
  }
}

function* rounds({ pairs, ratesHz: [, ...ratesHz] }: RateComparison, goesOn: () => boolean): Turns {
  while (goesOn()) {
    // Each round begins at another rate, so that none keeps meeting the same input.
    const { length } = pairs.windows;
    yield windowsTurn(pairs, ratesHz[(length + Math.floor(length / ratesHz.length)) % ratesHz.length] as number);
  }
}

function* everyFrame({ frameRuns }: RateComparison, { frameRounds, hasTime }: Brief): Turns {
  const hasTravel = (): boolean =>
    frameRuns.some(({ motions }) => motions.some((motion) => travellers(motion).length > 0));
  for (let round = 0; round < (hasTravel() ? frameRounds : MAX_FRAME_ROUNDS); round++)
    for (const run of frameRuns) if (hasTime('needed')) yield framesTurn(run);
}

/** Each action gets one pair, and more if that showed nothing. */
function* firstActions(record: RateComparison, { actions, hasTime }: Brief): Turns {
  const { pairs, ratesHz } = record;
  for (const action of actions) {
    const isShown = (): boolean =>
      signalsOf({ ...pairs, windows: [] }).some(
        (signal) => signal.action === action.name && (signal.quantity !== 'spawn' || signal.look === action.look),
      );
    record.actions[hasTime('needed') ? 'made' : 'left'].push(action.name);
    for (let count = 0; count < (action.look ? 4 : 2) && hasTime(count < 2 ? 'needed' : 'spare') && !isShown(); count++)
      yield actionTurn(pairs, action, furthestOf(ratesHz));
  }
}

/** Whether more pairs are needed to tell a signal's difference from chance. */
function isOpen(signal: Assessed, { criteria, hasTime }: Brief): boolean {
  const { z, role, action, pairs, readings, measure, quantity, scatter } = signal;
  const fails = wouldFail(signal, criteria);
  if (!differs(signal, criteria) || z >= (fails ? Z.suspect : Z.certain) || !hasTime(fails ? 'failure' : 'spare'))
    return false;
  if (!isGameplay(role)) return !action && z >= Z.suspect;
  const isSeldomSeen = measure !== 'amount' && readings.every(goesByFrames);
  const isSharp =
    measure !== 'amount' &&
    scatter < SHARP.scatter &&
    readings.length >= SHARP.readings &&
    z >= SHARP.agreement * Math.sqrt(Math.max(2, pairs));
  return (
    isSeldomSeen ||
    isSharp ||
    z >=
      (action
        ? Math.min(Z.promising, ACTION_AGREEMENT * Math.sqrt(pairs))
        : quantity === 'spawn'
          ? PROMISING_SPAWNS_Z
          : Z.promising)
  );
}

/** Follows the most promising signal until it is suspect or has come to nothing, and then the next. */
function* closerLook(record: RateComparison, brief: Brief, among: 'actions' | 'windows'): Turns {
  const { pairs, ratesHz } = record;
  const { criteria, actions } = brief;
  const followed = new Set<string>();
  for (let falseLeads = 0; falseLeads < MAX_FALSE_LEADS[among]; ) {
    const assessed = assess(pairs, criteria);
    if (isOffThroughout(assessed, criteria)) return;
    const suspects = assessed.filter(
      (signal) => signal.measure !== 'amount' && wouldFail(signal, criteria) && signal.z >= Z.suspect,
    );
    const isNew = (signal: Assessed): boolean =>
      !followed.has(keyOf(signal)) &&
      !suspects.some((other) => other.looks.includes(signal.look) || (signal.action && other.action === signal.action));
    const leads = assessed.filter(
      (signal) => !!signal.action === (among === 'actions') && isNew(signal) && isOpen(signal, brief),
    );
    const [lead] = leads.sort((a, b) => Number(wouldFail(b, criteria)) - Number(wouldFail(a, criteria)) || b.z - a.z);
    if (!lead) return;
    const pursuit = new Pursuit(pairs, ratesHz, actions);
    let signal = lead;
    while (isOpen(signal, brief) && !pursuit.isLost && pairs.playedMs < LONGEST_PLAY_MS) {
      yield pursuit.next(signal, signal.readings.length);
      signal = reassess(lead, pairs, criteria);
    }
    // One that faded may come back while others are followed.
    if (pursuit.isLost || signal.z >= Z.suspect) followed.add(keyOf(lead));
    if (signal.z < Z.suspect) falseLeads++;
  }
}

/** An action is made at the other rates too where it differs, or where nothing else could be timed. */
function* otherRates(record: RateComparison, { actions, criteria, hasTime }: Brief): Turns {
  const { pairs, ratesHz } = record;
  const assessed = assess(pairs, criteria);
  let untimed = untimedRates(assessed, ratesHz, criteria);
  for (const action of actions) {
    const isOff = assessed.some(
      (signal) =>
        signal.action === action.name && isGameplay(signal.role) && differs(signal, criteria) && signal.z >= Z.suspect,
    );
    const isReadAt = (rateHz: number): boolean =>
      signalsOf({ ...pairs, windows: [] }).some(
        (signal) =>
          signal.action === action.name &&
          signal.quantity !== 'spawn' &&
          signal.readings.some((reading) => reading.rateHz === rateHz),
      );
    let triesLeft = MOST_TRIES;
    for (const rateHz of (isOff ? ratesHz.slice(1) : untimed).toReversed()) {
      while (!isReadAt(rateHz) && triesLeft-- > 0 && hasTime(isTimedEnough(untimed, ratesHz) ? 'spare' : 'needed'))
        yield actionTurn(pairs, action, rateHz);
    }
    if (untimed.length > 0) untimed = untimedRates(assess(pairs, criteria), ratesHz, criteria);
  }
}

/** A paddle may still follow the pointer when the ball is lost for good. Where too little was timed, the game begins anew. */
function* freshStarts(record: RateComparison, brief: Brief): Turns {
  const { pairs, ratesHz } = record;
  const { criteria, hasTime } = brief;
  const isTimed = (): boolean => isTimedEnough(untimedRates(assess(pairs, criteria), ratesHz, criteria), ratesHz);
  for (let count = 0; count < MOST_FRESH_STARTS && hasTime('needed') && !isTimed(); count++) {
    const most = pairs.windows.length + FIRST_PAIRS / 2;
    yield reloadTurn;
    yield* rounds(record, () => pairs.windows.length < most && hasTime('needed'));
    yield* closerLook(record, brief, 'windows');
  }
}

/** A minute of play that switches rates, each action in pairs, and then more of whatever is in doubt. */
export function* firstLoad(record: RateComparison, brief: Brief): Turns {
  const { pairs } = record;
  const { criteria, hasTime } = brief;
  const until = (count: number): Turns => rounds(record, () => pairs.windows.length < count && hasTime('needed'));
  // All else that might be found has the same cause.
  const isSettled = (): boolean => isOffThroughout(assess(pairs, criteria), criteria);
  yield* until(OPENING_PAIRS);
  // In a heavy game, the actions would leave no time for the windows, which may settle the matter without them.
  const actions = firstActions(record, brief);
  yield* asLongAs(() => hasTime('spare'), actions);
  yield* until(FIRST_PAIRS);
  yield async ({ session }) => brief.onFirstPairs?.(isSettled(), session);
  if (!isSettled()) yield* actions;
  yield* everyFrame(record, brief);
  yield* closerLook(record, brief, 'actions');
  if (isSettled()) return;
  // Actions that were made again and again are no stand-in for play.
  const isShort = (): boolean => pairs.playedMs < PLAY_MS || pairs.windows.length < 3 * FIRST_PAIRS;
  brief.renewSpareTime();
  yield* rounds(record, () => isShort() && hasTime(pairs.playedMs < MIN_PLAYED_MS ? 'needed' : 'spare'));
  yield* closerLook(record, brief, 'windows');
  if (isSettled()) return;
  yield* otherRates(record, brief);
  yield* freshStarts(record, brief);
}

/** Plays the suspects again until one is repeated in each way that they differ, or all are cleared. */
export function* repeatLoad(record: RateComparison, repeat: Pairs, suspects: Assessed[], brief: Brief): Turns {
  const { criteria, actions, hasTime } = brief;
  const repeated: Assessed[] = [];
  for (const signal of suspects) {
    if (repeated.some(({ action, measure }) => action === signal.action && measure === signal.measure)) continue;
    const pursuit = new Pursuit(repeat, record.ratesHz, actions);
    const isWorthMore = (): boolean =>
      !pursuit.isLost && repeat.playedMs < LONGEST_PLAY_MS && hasTime(repeated.length > 0 ? 'spare' : 'failure');
    let again = repeatOf(signal, repeat, criteria);
    while (!again?.isRepeated && isWorthMore() && !(again && again.z < Z.suspect && again.readings >= CLEARING_PAIRS)) {
      yield pursuit.next(signal, again?.readings ?? 0);
      again = repeatOf(signal, repeat, criteria);
    }
    if (again?.isRepeated) repeated.push(signal);
  }
}
