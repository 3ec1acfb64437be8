import { backlogOf } from '../analysis/stall/backlog.ts';
import { HARMLESS_MS, leapOf, SHORT_MS, wasUneventful } from '../analysis/stall/evidence.ts';
import { pileUpOf } from '../analysis/stall/pile-up.ts';
import type { Absence, AbsenceKind } from '../model/recordings/absences.ts';
import { confirmFreeze } from './absence/freeze.ts';
import { runSeries } from './absence/series.ts';
import type { Plan } from './absence/trial.ts';
import type { Scenario } from './scenario.ts';

const SUSPECT_GROWTH = 4;

const plan = (kind: AbsenceKind, durationMs: number, afterMs = 150): Plan => ({ kind, durationMs, afterMs });

/** After a short absence, things are still on the screen to be measured. The long one shows where it ends. */
const survey = (stallMs: number): Plan[] => [
  plan('chrome', Math.min(700, stallMs)),
  plan('hitch', 700),
  plan('chrome', stallMs, 400),
  plan('chrome', Math.min(900, stallMs)),
  plan('firefox', Math.min(3600, stallMs)),
  plan('blurred', 100),
];

/** The long absence may end the game, so the short ones go first. */
const closerLook = (stallMs: number): Plan[] => [
  plan('chrome', Math.min(700, stallMs)),
  plan('hitch', 700),
  plan('chrome', Math.min(550, stallMs)),
  plan('chrome', Math.min(900, stallMs)),
  plan('chrome', stallMs, 2500),
  plan('chrome', stallMs / 3, 1000),
  plan('chrome', Math.min(2500, stallMs)),
  plan('hitch', 2500),
  plan('firefox', Math.min(3600, stallMs)),
];

function looksWrong(trials: Absence[]): boolean {
  const long = trials.filter(({ kind, durationMs }) => kind === 'chrome' && durationMs > SHORT_MS);
  return (
    trials.some((trial) => leapOf(trial, HARMLESS_MS)) ||
    pileUpOf(trials, SUSPECT_GROWTH) !== undefined ||
    (long.length > 0 && !long.some(wasUneventful))
  );
}

/** Takes the player away in every way there is. Only a game that looks wrong is run again, with its calls counted. */
export const recordAbsences: Scenario<'absences'> = async (studio) => {
  const gameplay = await studio.need('gameplay');
  if (gameplay.state !== 'playing') return { trials: [] };
  const { stallMs } = studio.settings;

  const first = await runSeries(studio, gameplay, survey(stallMs), false);
  const suspect = looksWrong(first.outcomes.map(({ absence }) => absence));
  const [second, freeze] = await Promise.all([
    suspect ? runSeries(studio, gameplay, closerLook(stallMs), true) : undefined,
    first.froze ? confirmFreeze(studio, gameplay) : undefined,
  ]);

  const outcomes = [...first.outcomes, ...(second?.outcomes ?? [])].filter(({ movedBefore }) => movedBefore);
  const trials = outcomes.map(({ absence }) => absence);
  const recording = { trials, switching: first.switching, freeze };
  if (!suspect) return recording;

  const loops = outcomes.flatMap((outcome) => outcome.loops);
  const [backlog] = trials.flatMap((trial) => (trial.durationMs > SHORT_MS && backlogOf(trial, trials)) || []);
  const pile = pileUpOf(trials, SUSPECT_GROWTH);
  const timers = outcomes.find(({ absence }) => absence === pile?.trial)?.loops.filter(({ kind }) => kind === 'timer');
  // Of the timers that ran, the one that ran once for each thing added.
  const [timer] = (timers ?? []).sort(
    (a, b) => Math.abs(a.calls - (pile?.added ?? 0)) - Math.abs(b.calls - (pile?.added ?? 0)),
  );
  return {
    ...recording,
    delta:
      (await studio.locate(outcomes.flatMap(({ deltas }) => deltas))) ?? (await studio.locate(loops[0]?.stack ?? '')),
    catchUp: await studio.locate(backlog ? [backlog.surge.at] : []),
    timer: await studio.locate(timer?.stack ?? ''),
  };
};
