import { steeredLooks } from '../analysis/path.ts';
import { apexShiftsIn } from '../analysis/rates/apex.ts';
import { birthShifts } from '../analysis/rates/births.ts';
import { calibrates } from '../analysis/rates/calibration.ts';
import { type Drift, driftsIn } from '../analysis/rates/drifts.ts';
import { isTimed, moversOf } from '../analysis/rates/movers.ts';
import { picturesRepeat } from '../analysis/rates/picture-warp.ts';
import type { Identity, Rates, Round, Run } from '../model/recordings/rates.ts';
import { Budget } from './budget.ts';
import { needEveryControl } from './gameplay.ts';
import { checkFirstStamps } from './rates/first-stamp.ts';
import { identify, inspect, type Suspect } from './rates/identify.ts';
import { warpPictures } from './rates/picture-warps.ts';
import { LONG_WATCH, type Part, programmeFor, within } from './rates/programme.ts';
import { pictureTimes, runAt, type Take } from './rates/run.ts';
import type { Scenario, Studio } from './scenario.ts';

/** Anything over this is looked into, unless the user's own threshold is lower. */
const SUSPICION = 0.04;
const [FIRST_SEED, CONTROL_SEED] = [11, 12];
const COUNTING_ROUNDS = 5;
/** The first round may take this share of the time that is left. */
const TIME_SHARE = 0.8;
const MAX_NAMED = 8;

/** Things are counted at one rate: the common 144 Hz where it is asked for, else the highest. */
const countingRate = ([, ...ratesHz]: number[]): number => (ratesHz.includes(144) ? 144 : Math.max(...ratesHz));

async function playRound(studio: Studio, ratesHz: number[], take: Omit<Take, 'rateHz'>): Promise<Round> {
  const runs = await Promise.all(
    [studio.settings.rates[0] as number, ...ratesHz].map((rateHz) => runAt(studio, { ...take, rateHz })),
  );
  return { baseline: runs[0] as Run, others: runs.slice(1) };
}

async function playFirstRound(studio: Studio, parts: Part[], picturesMs: number[] = []): Promise<Round> {
  const [baselineHz, ...ratesHz] = studio.settings.rates as [number, ...number[]];
  const partsAt = (rateHz: number): Part[] =>
    parts.filter(({ kind }) => kind !== 'roam' || rateHz === countingRate(studio.settings.rates));
  const [baseline, control, ...others] = await Promise.all([
    runAt(studio, { rateHz: baselineHz, parts, seed: FIRST_SEED, picturesMs }),
    runAt(studio, {
      rateHz: baselineHz,
      parts,
      seed: CONTROL_SEED,
      lateMs: 1000 / baselineHz,
      picturesMs,
    }),
    ...ratesHz.map((rateHz) => runAt(studio, { rateHz, parts: partsAt(rateHz), seed: FIRST_SEED, picturesMs })),
  ]);
  return { baseline, control, others };
}

/** Plays at the drift's rate from the first frame, and at every rate if that mends it. */
async function playBooted(studio: Studio, drift: Drift | undefined, parts: Part[], steered: string[]): Promise<Run[]> {
  if (!drift) return [];
  const boot = (rateHz: number): Promise<Run> => runAt(studio, { rateHz, parts, seed: FIRST_SEED, booted: true });
  const first = await boot(drift.worstHz);
  if (!calibrates(drift, first, steered)) return [first];
  return Promise.all(studio.settings.rates.slice(1).map((rateHz) => (rateHz === first.rateHz ? first : boot(rateHz))));
}

async function name(studio: Studio, suspects: Suspect[], parts: Part[]): Promise<Identity[]> {
  const phases = [...new Set(suspects.map(({ phase }) => phase))].slice(0, 2);
  const named = await Promise.all(
    phases.map(async (phase) => {
      const own = suspects.filter((suspect) => suspect.phase === phase);
      return identify(
        studio,
        own.slice(0, MAX_NAMED),
        await inspect(studio, studio.settings.rates[0] as number, parts.slice(0, phase + 1), FIRST_SEED),
      );
    }),
  );
  return named.flat();
}

/** Plays the programme, and a long watch in its place when too little moved in it. Only then are pictures a witness. */
async function playUntilTimed(
  studio: Studio,
  programme: Part[],
  steered: string[],
  picturesMs: number[],
): Promise<{ parts: Part[]; first: Round }> {
  const first = await playFirstRound(studio, programme);
  const movers = moversOf(first, steered);
  if (first.others.every(({ rateHz }) => isTimed(movers, rateHz))) return { parts: programme, first };
  const parts = [programme[0] as Part, LONG_WATCH];
  return { parts, first: await playFirstRound(studio, parts, picturesMs) };
}

/** Repeats what looked wrong in the first round, until chance is ruled in or out, and finds out who is behind it. */
async function lookCloser(studio: Studio, rates: Rates, parts: Part[], steered: string[]): Promise<void> {
  const { settings } = studio;
  const first = rates.rounds[0] as Round;
  const countingHz = countingRate(settings.rates);
  const tolerance = Math.min(SUSPICION, ...Object.values(settings.thresholds['refresh-rate'] ?? {}));
  const drifts = driftsIn(first, steered, tolerance).sort(
    (a, b) => Number(steered.includes(b.look)) - Number(steered.includes(a.look)),
  );
  const suspects = [
    ...drifts.map(({ look, movers, worstHz }) => ({
      look,
      phase: movers[0]?.phase ?? 0,
      worstHz,
      tracks: movers.map(({ leg }) => leg.track),
    })),
    ...apexShiftsIn(first, rates.phases, steered, tolerance),
  ];
  // Where the player itself is too fast, so is all that it causes, and counting tells nothing more.
  const isRushed = drifts.some(({ look, ratios }) => steered.includes(look) && (ratios.get(countingHz) ?? 1) > 1.5);
  const needsCounting = (): boolean => {
    const shifts = isRushed ? [] : birthShifts(rates, countingHz);
    return shifts.length > 0 && !shifts.some(({ certain }) => certain);
  };
  const counting = needsCounting();
  if (suspects.length === 0 && !counting) return;

  const needed = counting ? parts : parts.slice(0, 1 + Math.max(...suspects.map(({ phase }) => phase)));
  const ratesHz = [
    ...new Set([...suspects.slice(0, MAX_NAMED).map(({ worstHz }) => worstHz), ...(counting ? [countingHz] : [])]),
  ];
  const take = { seed: CONTROL_SEED + 1, picturesMs: drifts.length > 0 ? rates.picturesMs : [] };
  const unfilmed = drifts.length > 0 ? settings.rates.slice(1).filter((rateHz) => !ratesHz.includes(rateHz)) : [];
  const [second, booted, identities, filmed] = await Promise.all([
    playRound(studio, ratesHz, { ...take, parts: needed }),
    playBooted(studio, drifts[0], parts.slice(0, 1 + (drifts[0]?.movers[0]?.phase ?? 0)), steered),
    name(studio, suspects, parts),
    Promise.all(unfilmed.map((rateHz) => runAt(studio, { ...take, rateHz, parts: parts.slice(0, 1) }))),
  ]);
  Object.assign(rates, { rounds: [first, second], booted, identities, filmed });
  const budget = new Budget(studio, TIME_SHARE / 2);
  while (
    counting &&
    rates.rounds.length < COUNTING_ROUNDS &&
    needsCounting() &&
    budget.allows('the rounds that tell whether spawns are counted in frames')
  ) {
    rates.rounds.push(await playRound(studio, [countingHz], { seed: CONTROL_SEED + rates.rounds.length, parts }));
  }
}

export const recordRates: Scenario<'rates'> = async (studio) => {
  const gameplay = await needEveryControl(studio);
  const { state, controls, screenshotMs, frameMs } = gameplay;
  const picturesMs = pictureTimes(screenshotMs);
  const empty: Rates = {
    phases: [],
    picturesMs,
    rounds: [],
    booted: [],
    identities: [],
    pictureWarps: [],
    stampFaults: [],
  };
  if (state !== 'playing' || studio.settings.rates.length < 2) return empty;

  const steered = steeredLooks(controls);
  const programme = within(programmeFor(gameplay), studio.settings.rates, frameMs, new Budget(studio, TIME_SHARE));
  const [{ parts, first }, stampFaults] = await Promise.all([
    playUntilTimed(studio, programme, steered, picturesMs),
    checkFirstStamps(studio),
  ]);
  const loop = await studio.locate(first.baseline.motions[0]?.loops[0]?.stack ?? '');
  const rates = {
    ...empty,
    phases: parts.map(({ kind, input }) => ({ kind, input })),
    rounds: [first],
    stampFaults,
    loop,
  };
  await lookCloser(studio, rates, parts, steered);
  const isBlind = !moversOf(first, steered).some(({ paces }) => paces.size > 0);
  return isBlind && picturesRepeat(first)
    ? { ...rates, pictureWarps: await warpPictures(studio, first, parts[0] as Part, FIRST_SEED, picturesMs) }
    : rates;
};
