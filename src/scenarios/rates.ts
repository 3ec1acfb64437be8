import { apexShiftsIn } from '../analysis/rates/apex.ts';
import { birthShifts } from '../analysis/rates/births.ts';
import { calibrates } from '../analysis/rates/calibration.ts';
import { type Drift, driftsIn } from '../analysis/rates/drifts.ts';
import { moversOf } from '../analysis/rates/movers.ts';
import { picturesRepeat } from '../analysis/rates/picture-warp.ts';
import type { Identity, Rates, Round, Run } from '../model/recordings/rates.ts';
import { checkFirstStamps } from './rates/first-stamp.ts';
import { identify, inspect } from './rates/identify.ts';
import { warpPictures } from './rates/picture-warps.ts';
import { type Part, programmeFor } from './rates/programme.ts';
import { PICTURES_MS, runAt } from './rates/run.ts';
import type { Scenario, Studio } from './scenario.ts';

/** Anything over this is looked into, unless the user's own threshold is lower. */
const SUSPICION = 0.04;
const [FIRST_SEED, CONTROL_SEED] = [11, 12];
const COUNTING_ROUNDS = 5;
const MAX_NAMED = 8;

/** Things are counted at one rate: the common 144 Hz where it is asked for, else the highest. */
const countingRate = (ratesHz: number[]): number => (ratesHz.includes(144) ? 144 : Math.max(...ratesHz));

async function playRound(studio: Studio, seed: number, ratesHz: number[], parts: Part[]): Promise<Round> {
  const runs = await Promise.all(
    [studio.settings.rates[0] as number, ...ratesHz].map((rateHz) => runAt(studio, { rateHz, parts, seed })),
  );
  return { baseline: runs[0] as Run, others: runs.slice(1) };
}

async function playFirstRound(studio: Studio, parts: Part[], countingHz: number): Promise<Round> {
  const [baselineHz, ...ratesHz] = studio.settings.rates as [number, ...number[]];
  const partsAt = (rateHz: number): Part[] => parts.filter(({ kind }) => kind !== 'roam' || rateHz === countingHz);
  const [baseline, control, ...others] = await Promise.all([
    runAt(studio, { rateHz: baselineHz, parts, seed: FIRST_SEED, picturesMs: PICTURES_MS }),
    runAt(studio, { rateHz: baselineHz, parts, seed: CONTROL_SEED }),
    ...ratesHz.map((rateHz) =>
      runAt(studio, { rateHz, parts: partsAt(rateHz), seed: FIRST_SEED, picturesMs: PICTURES_MS }),
    ),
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

async function name(studio: Studio, suspects: { look: string; phase: number }[], parts: Part[]): Promise<Identity[]> {
  const phases = [...new Set(suspects.map(({ phase }) => phase))].slice(0, 2);
  const named = await Promise.all(
    phases.map(async (phase) => {
      const looks = suspects.filter((suspect) => suspect.phase === phase).map(({ look }) => look);
      return identify(
        studio,
        looks.slice(0, MAX_NAMED),
        await inspect(studio, studio.settings.rates[0] as number, parts.slice(0, phase + 1), FIRST_SEED),
      );
    }),
  );
  return named.flat();
}

export const recordRates: Scenario<'rates'> = async (studio) => {
  const { state, controls } = await studio.need('gameplay');
  const parts = programmeFor(controls);
  const phases = parts.map(({ kind, input }) => ({ kind, input }));
  const rates: Rates = {
    phases,
    picturesMs: PICTURES_MS,
    rounds: [],
    booted: [],
    identities: [],
    pictureWarps: [],
    stampFaults: [],
  };
  if (state !== 'playing' || studio.settings.rates.length < 2) return rates;

  const steered = controls.map(({ look }) => look);
  const countingHz = countingRate(studio.settings.rates.slice(1));
  const tolerance = Math.min(SUSPICION, ...Object.values(studio.settings.thresholds['refresh-rate'] ?? {}));
  const [first, stampFaults] = await Promise.all([playFirstRound(studio, parts, countingHz), checkFirstStamps(studio)]);
  const loop = await studio.locate(first.baseline.motions[0]?.loops[0]?.stack ?? '');
  Object.assign(rates, { rounds: [first], stampFaults, loop });

  const drifts = driftsIn(first, steered, tolerance).sort(
    (a, b) => Number(steered.includes(b.look)) - Number(steered.includes(a.look)),
  );
  const suspects = [
    ...drifts.map(({ look, movers, worstHz }) => ({ look, phase: movers[0]?.phase ?? 0, worstHz })),
    ...apexShiftsIn(first, phases, steered, tolerance),
  ];
  // Where the player itself is too fast, so is all that it causes, and counting tells nothing more.
  const counts = (): boolean =>
    !drifts.some(({ look, ratios }) => steered.includes(look) && (ratios.get(countingHz) ?? 1) > 1.5) &&
    birthShifts(rates.rounds, countingHz).some(({ certain }) => !certain);
  const counting = counts();
  if (suspects.length > 0 || counting) {
    const needed = counting ? parts : parts.slice(0, 1 + Math.max(...suspects.map(({ phase }) => phase)));
    const ratesHz = [
      ...new Set([...suspects.slice(0, MAX_NAMED).map(({ worstHz }) => worstHz), ...(counting ? [countingHz] : [])]),
    ];
    const [second, booted, identities] = await Promise.all([
      playRound(studio, CONTROL_SEED + 1, ratesHz, needed),
      playBooted(studio, drifts[0], needed.slice(0, 1 + (drifts[0]?.movers[0]?.phase ?? 0)), steered),
      name(studio, suspects, parts),
    ]);
    Object.assign(rates, { rounds: [first, second], booted, identities });
  }
  while (
    counting &&
    rates.rounds.length < COUNTING_ROUNDS &&
    counts() &&
    studio.remainingMs() > studio.settings.timeoutMs / 2
  ) {
    rates.rounds.push(await playRound(studio, CONTROL_SEED + rates.rounds.length, [countingHz], parts));
  }

  const isBlind = !moversOf(first, steered).some(({ paces }) => paces.size > 0);
  if (isBlind && picturesRepeat(first))
    rates.pictureWarps = await warpPictures(studio, first, parts[0] as Part, FIRST_SEED);
  return rates;
};
