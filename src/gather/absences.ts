import { backlogOf } from '../analysis/stall/backlog.ts';
import { BRIEF_ABSENCE_MS, billsOf, displacementOf, twinsOf } from '../analysis/stall/compare-aftermaths.ts';
import {
  anyLeapIn,
  HARMLESS_MS,
  leapOf,
  longHidden,
  oversizedStepOf,
  SHORT_MS,
  showsClamp,
  wasUneventful,
} from '../analysis/stall/evidence.ts';
import { pileUpOf } from '../analysis/stall/pile-up.ts';
import { isSteered } from '../model/controls.ts';
import type { Absence, AbsenceKind } from '../model/recordings/absences.ts';
import { confirmFreeze } from './absence/freeze.ts';
import { runSeries } from './absence/series.ts';
import type { AbsencePlan, Outcome } from './absence/trial.ts';
import { recordTwins, SUSPECT_GROWTH } from './absence/twins.ts';
import { blameStall } from './blame/stall.ts';
import { Budget, unlessOutOfTime } from './budget.ts';
import type { GatherContext, Gatherer } from './gatherer.ts';

/** The line is looked for if at least this share of the time limit is left. */
const BLAME_SHARE = 0.3;

const plan = (kind: AbsenceKind, durationMs: number, afterMs = 150): AbsencePlan => ({ kind, durationMs, afterMs });

/** After a short absence, things are still on the screen to be measured. The long one shows where it ends. */
const survey = (stallMs: number): AbsencePlan[] => [
  plan('chrome', Math.min(700, stallMs)),
  plan('hitch', 700),
  plan('chrome', stallMs, 400),
  plan('chrome', Math.min(900, stallMs)),
  plan('firefox', Math.min(3600, stallMs)),
  plan('blurred', 100),
];

/** The long absence may end the game, so the short ones go first. */
const closerLook = (stallMs: number): AbsencePlan[] => [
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
  const long = longHidden(trials);
  return (
    trials.some((trial) => leapOf(trial, HARMLESS_MS)) ||
    pileUpOf(trials, SUSPECT_GROWTH) !== undefined ||
    (long.length > 0 && !long.some(wasUneventful))
  );
}

/** The timers of the game's own that ran while its frames did not, the likeliest to have added `added` things first. */
async function timersIn(context: GatherContext, outcome: Outcome | undefined, added = 0) {
  const timers = (outcome?.loops ?? [])
    .filter(({ kind }) => kind === 'timer')
    .sort((a, b) => Math.abs(a.calls - added) - Math.abs(b.calls - added));
  return (await Promise.all(timers.map(({ stack }) => context.locate(stack)))).flatMap((site) => site ?? []);
}

/** Takes the player away in every way there is. Only a game that looks wrong is run again, with its calls counted. */
export const recordAbsences: Gatherer<'absences'> = async (context) => {
  const gameplay = await context.need('gameplay');
  if (gameplay.state !== 'playing') return { trials: [] };
  const { stallMs } = context.settings;

  const first = await runSeries(context, gameplay, survey(stallMs), false);
  const suspect =
    first.outcomes.some(({ hasBilled }) => hasBilled) ||
    (first.outcomes.some(({ absence }) => absence.crossings.length > 0) &&
      looksWrong(first.outcomes.map(({ absence }) => absence)));
  const [second, freeze] = await Promise.all([
    suspect ? runSeries(context, gameplay, closerLook(stallMs), true).catch(unlessOutOfTime) : undefined,
    first.froze ? confirmFreeze(context, gameplay).catch(unlessOutOfTime) : undefined,
  ]);

  const all = [...first.outcomes, ...(second?.outcomes ?? [])];
  const outcomes = all.filter(({ movedBefore }) => movedBefore);
  const trials = outcomes.map(({ absence }) => absence);
  const [backlog] = trials.flatMap((trial) => (trial.durationMs > SHORT_MS && backlogOf(trial, trials)) || []);
  const pile = pileUpOf(trials, SUSPECT_GROWTH);
  const longest = all.filter(({ absence }) => absence.durationMs === stallMs);
  const timers = await timersIn(
    context,
    outcomes.find(({ absence }) => absence === pile?.trial) ?? longest[0],
    pile?.added,
  );

  const isExplained =
    !!freeze ||
    (backlog?.owedMs ?? 0) > BRIEF_ABSENCE_MS ||
    trials.some((trial) => trial.kind === 'chrome' && oversizedStepOf(trial, SHORT_MS / 2, trials));
  const hasLeapt = longest.some(({ absence }) =>
    absence.crossings.some(({ fate, leapMs }) => fate === 'gone' || leapMs >= HARMLESS_MS),
  );
  const mayHideMore =
    suspect ||
    first.isDeaf ||
    !longest.some(({ absence, movedAfter }) => absence.crossings.length > 0 && movedAfter) ||
    longest.some(({ hasBilled, ended }) => hasBilled || ended) ||
    hasLeapt ||
    (timers.some(({ owner }) => owner === 'game') && longest.some(({ loops: [busiest] }) => busiest?.kind === 'frame'));
  const later =
    mayHideMore && !isExplained
      ? await recordTwins(context, gameplay, { hasLeapt, grown: pile?.look, unpause: first.unpause }).catch(
          unlessOutOfTime,
        )
      : undefined;
  const twins = twinsOf(later?.aftermaths);
  const leapt = trials.filter((trial) => leapOf(trial, SHORT_MS / 2));
  const takesTimeIn =
    anyLeapIn(trials, SHORT_MS / 2) ||
    leapt.length > 0 ||
    backlog ||
    (twins && (displacementOf(twins) || billsOf(twins).length > 0));
  const kind = leapt.length > 0 && leapt.every((trial) => trial.kind !== 'chrome') ? 'hitch' : 'chrome';
  const blame =
    (takesTimeIn || (isSteered(gameplay.controls) && !showsClamp(trials))) &&
    new Budget(context).hasTime(BLAME_SHARE * context.settings.timeoutMs)
      ? // A game that does not run with its code changed has still been measured.
        await blameStall(context, gameplay, kind, first, !!takesTimeIn).catch(() => undefined)
      : undefined;
  return {
    trials,
    switching: first.switching,
    freeze,
    ...later,
    blame,
    delta: await context.locate(all[0]?.loops[0]?.stack ?? ''),
    catchUp: await context.locate(backlog ? [backlog.surge.at] : []),
    timer: timers[0],
  };
};
