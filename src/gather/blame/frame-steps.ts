import { certainStepsOf, type Observed, observedOf } from '../../analysis/blame/suspects.ts';
import { partingOf } from '../../analysis/timing/same-play.ts';
import type { Remedy, Tally } from '../../model/calls/sites.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { FrameStep, Pairs, Sample } from '../../model/recordings/timed-play.ts';
import { pairedActionsOf } from '../../play/paired-actions.ts';
import { Budget } from '../budget.ts';
import type { GatherContext } from '../gatherer.ts';
import { playTurns, type Turn } from '../play-turns.ts';
import { furthestOf } from '../timed-play/pursuit.ts';
import { actionTurn, steadyTurn, times, windowsTurn } from '../timed-play/turns.ts';
import { InstrumentedCode, type ServedSite } from './instrumented.ts';
import { Statements } from './statements.ts';

const SEED = 11;
const OBSERVED_PAIRS = 16;
const COMPARED_STRETCHES = 14;
const MAX_TRIED = 4;
const MAX_LOADS = 4;
/** Of the time that is left. */
const TIME_SHARE = 0.35;
/** Of that, for the tallies, and again for the play that the others are compared with. */
const PART_SHARE = 0.25;

/**
 * Finds statements that go by frames and whose effect builds up too slowly, or comes too seldom, to show between two
 * windows: a difficulty that rises, a rare spawn. One counts if holding it to the reference rate changes what is drawn.
 */
export async function findFrameSteps(
  context: GatherContext,
  gameplay: Gameplay,
  ratesHz: number[],
): Promise<FrameStep[]> {
  const [referenceHz = 60] = ratesHz;
  const rateHz = furthestOf(ratesHz);
  const code = new InstrumentedCode(context);
  const budget = new Budget(context, TIME_SHARE);

  /** Plays for as long as there is time, and `goesOn`. */
  async function play(turns: Turn[], remedies: Remedy[], goesOn: () => boolean): Promise<void> {
    let loads = 0;
    function* plan(): Generator<Turn> {
      for (const turn of turns) if (budget.hasTime() && loads < MAX_LOADS && goesOn()) yield code.with(remedies, turn);
    }
    await playTurns(context, plan(), {
      ...code.options,
      seed: SEED,
      onPlayed(_, load) {
        loads = load;
      },
    });
  }
  async function partingWith(remedies: Remedy[], usual: Sample[]) {
    const samples: Sample[] = [];
    await play(times(usual.length, steadyTurn(samples, rateHz)), remedies, () => !partingOf(usual, samples));
    return { samples, parting: partingOf(usual, samples) };
  }

  const pairs: Pairs = { windows: [], actions: [], playedMs: 0 };
  const tallies: Tally[] = [];
  const windows = times(OBSERVED_PAIRS / 2, windowsTurn(pairs, rateHz));
  const actions = pairedActionsOf(gameplay.controls).map((action) => actionTurn(pairs, action, rateHz));
  const observing = new Budget(context, TIME_SHARE * PART_SHARE);
  await play(
    [...windows, ...actions, ...windows].map((turn) => code.tallying(tallies, turn)),
    [],
    () => observing.hasTime(),
  );
  const observed = observedOf(tallies, code.sites, referenceHz);
  const suspects = certainStepsOf(observed);
  if (suspects.length === 0 || rateHz < referenceHz) return [];

  const usual: Sample[] = [];
  const leftMs = context.remainingMs();
  const playing = new Budget(context, TIME_SHARE * PART_SHARE);
  await play(times(COMPARED_STRETCHES, steadyTurn(usual, rateHz)), [], () => playing.hasTime());
  const trialMs = 2 * (leftMs - context.remainingMs());
  if (suspects.length > 1 && !(await partingWith(suspects, usual)).parting) return [];
  const partings = [];
  for (const remedy of suspects.slice(0, MAX_TRIED)) {
    if (partings.length > 0 && !budget.hasTime(trialMs)) break;
    const { parting, samples } = await partingWith([remedy], usual);
    if (parting) partings.push({ remedy, parting, stretches: samples.length });
  }
  // A game that plays differently in each load shows nothing by playing differently with a change.
  const control = await partingWith([], usual.slice(0, Math.max(0, ...partings.map(({ stretches }) => stretches))));
  const repeated = control.samples.length - Number(!!control.parting);
  const statements = new Statements(context);
  const found: FrameStep[] = [];
  for (const { remedy, parting } of partings.filter(({ stretches }) => stretches <= repeated)) {
    const { site } = observed.find(({ id }) => id === remedy.site) as Observed<ServedSite>;
    await statements.offer('proven', site, observed, remedy);
    found.push(
      ...(await statements.describe(site, remedy, observed)).map((statement) => ({ ...parting, rateHz, statement })),
    );
  }
  return found;
}
