import { leapOf } from '../../analysis/stall/evidence.ts';
import { CallCounter, COUNTING_BLOCKS } from '../../browser/coverage.ts';
import type { Session } from '../../browser/session.ts';
import { mainControls } from '../../model/controls.ts';
import type { Switching } from '../../model/recordings/absences.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Step } from '../../model/step.ts';
import { Player } from '../../play/player.ts';
import { Budget } from '../budget.ts';
import type { GatherContext } from '../gatherer.ts';
import { answersInput } from './aftermath.ts';
import { switchTabs } from './switching.ts';
import { type AbsencePlan, type Outcome, runTrial } from './trial.ts';

/** A flappy bird is still alive after this; a falling block needs the longer one to move twice. */
const LEAD_MS = 350;
const SLOW_LEAD_MS = 1500;
const MAX_LOADS = 3;
/** One trial with nothing travelling may be a player at a wall. After this many in a row the game is over. */
const MAX_IDLE_TRIALS = 2;

export interface Series {
  outcomes: Outcome[];
  switching?: Switching;
  /** It stood still after an absence, and nothing woke it. */
  froze: boolean;
  /** It went on moving after the absences, and answered no input. */
  isDeaf?: boolean;
  /** What is learnt of the game on the way. */
  leadMs: number;
  unpause?: Step[];
  /** How many plans are done with. */
  done: number;
}

const isTelling = ({ absence }: Outcome): boolean => absence.crossings.length > 0;

/** Goes on with the series for as long as the game stays in play. */
async function visit(
  session: Session,
  context: GatherContext,
  gameplay: Gameplay,
  plans: AbsencePlan[],
  earlier: Series,
  counter?: CallCounter,
): Promise<Series> {
  const series = { ...earlier, outcomes: [...earlier.outcomes] };
  const [rateHz = 60] = context.settings.rates;
  await session.call('setDetail', { gauges: true, minGapMs: 0 });
  let idle = 0;
  for (let turn = 0; series.done < plans.length; turn++) {
    const plan = plans[series.done] as AbsencePlan;
    const outcome = await runTrial(session, plan, {
      ...series,
      controls: mainControls(gameplay.controls),
      rateHz,
      turn,
      counter,
    });
    series.outcomes.push(outcome);
    idle = isTelling(outcome) ? 0 : idle + 1;
    const everTelling = series.outcomes.some(isTelling);
    if (idle === MAX_IDLE_TRIALS && !everTelling && series.leadMs === LEAD_MS) {
      series.leadMs = SLOW_LEAD_MS;
      idle = 0;
    } else if (idle === 0 || (!everTelling && series.leadMs === SLOW_LEAD_MS)) series.done++;
    if (outcome.ended || (everTelling && idle >= MAX_IDLE_TRIALS)) break;

    if (!outcome.movedAfter && isTelling(outcome)) {
      const steps = await Player.unpause(session, gameplay);
      series.froze ||= !steps && plan.kind !== 'hitch';
      if (!steps) break;
      const paused = outcome.absence.crossings.every(({ fate, leapMs }) => fate === 'still' && leapMs === 0);
      if (paused && plan.kind === 'chrome' && steps !== gameplay.restart) series.unpause ??= steps;
    }
  }
  const isMoving = series.outcomes.at(-1)?.movedAfter;
  if (!counter && isMoving && gameplay.controls.length > 0) series.isDeaf ||= !(await answersInput(session, gameplay));
  if (!counter) series.switching ??= await switchTabs(session, context, series.outcomes[0]?.loops[0]);
  return series;
}

/**
 * Runs the plans in order, in as few loads as the game's deaths and pauses allow. Only the long absences show
 * whether lost time has a limit, so each that a game's short rounds left out gets a load that begins there, and a
 * second with the longer lead if nothing had yet moved twice.
 */
export async function runSeries(
  context: GatherContext,
  gameplay: Gameplay,
  plans: AbsencePlan[],
  counted: boolean,
): Promise<Series> {
  let series: Series = { outcomes: [], froze: false, leadMs: LEAD_MS, done: 0 };
  let costMs = 0;
  async function load(done: number, leadMs = series.leadMs): Promise<void> {
    const remainingMs = context.remainingMs();
    if (!new Budget(context).allows('some of the tab switches', 2 * costMs)) return;
    series = await context.play(counted ? COUNTING_BLOCKS : {}, (session) =>
      visit(
        session,
        context,
        gameplay,
        plans,
        { ...series, done, leadMs },
        counted ? new CallCounter(session) : undefined,
      ),
    );
    costMs = remainingMs - context.remainingMs();
  }
  for (let loads = 0; loads < MAX_LOADS && series.done < plans.length; loads++) await load(series.done);

  const isLeftOut = ({ kind, durationMs }: AbsencePlan): boolean => {
    const told = series.outcomes.filter(isTelling).map(({ absence }) => absence);
    const isLong = kind === 'chrome' && durationMs >= context.settings.stallMs / 3;
    return isLong && told.length > 0 && !told.some((trial) => trial.kind === kind && trial.durationMs === durationMs);
  };
  for (const [index, plan] of plans.entries()) {
    if (isLeftOut(plan)) await load(index);
    if (!isLeftOut(plan) || series.leadMs === SLOW_LEAD_MS) continue;
    const before = series;
    await load(index, SLOW_LEAD_MS);
    // The longer lead may leave so little of the round that its last steps look like a pause.
    const first = series.outcomes[before.outcomes.length];
    if (first && !first.movedAfter && !leapOf(first.absence, 0)) series = before;
  }
  return series;
}
