import { timedAmong } from '../../analysis/blame/uneven.ts';
import type { Remedy } from '../../model/calls/sites.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { FrameStep } from '../../model/recordings/timed-play.ts';
import { pairedActionsOf } from '../../play/paired-actions.ts';
import { Budget } from '../budget.ts';
import type { GatherContext } from '../gatherer.ts';
import { furthestOf } from '../timed-play/pursuit.ts';
import { InstrumentedCode, type ServedSite } from './instrumented.ts';
import { Statements } from './statements.ts';
import { type Parting, WatchedPlay } from './watched-play.ts';

const MOST_TRIED = { steps: 8, constants: 3 };
/** Of the time that is left: in all, and for the play that the others repeat. */
const TIME_SHARES = { all: 0.4, watching: 0.12 };

/**
 * Finds statements that go by frames and whose effect builds up too slowly, or comes too seldom, to show between two
 * windows: a difficulty that rises, a rare spawn. One counts if holding it to the reference rate changes what is drawn.
 * It gives no list where it found none and time cut the watching short.
 */
export async function findFrameSteps(
  context: GatherContext,
  gameplay: Gameplay,
  ratesHz: number[],
): Promise<FrameStep[] | undefined> {
  const [referenceHz = 60] = ratesHz;
  const rateHz = furthestOf(ratesHz);
  if (rateHz < referenceHz) return [];
  const code = InstrumentedCode.of(context);
  const play = new WatchedPlay(context, code, rateHz);
  const budget = new Budget(context, TIME_SHARES.all);
  const watching = new Budget(context, TIME_SHARES.watching);
  const { steps, constants, observed } = await play.watch(pairedActionsOf(gameplay.controls), watching);
  const none = watching.hasTime() ? [] : undefined;
  if (steps.length === 0) return none;

  const partings: { remedy: Remedy; parting: Parting }[] = [];
  let open = steps;
  // A constant that stands for the frame's time is the cause of each step that goes by time once it does.
  for (const remedy of constants.slice(0, MOST_TRIED.constants)) {
    const { parting, tallies } = open.length > 0 ? await play.repeat([remedy]) : { tallies: [] };
    const cured = timedAmong(open, tallies);
    if (parting && cured.length > 0) partings.push({ remedy, parting });
    open = open.filter((step) => !cured.includes(step));
  }
  if (open.length > 2 && !(await play.repeat(open)).parting) open = [];
  await Promise.all(
    open.slice(0, MOST_TRIED.steps).map(async (remedy, order) => {
      const { parting } = await play.repeat([remedy], Infinity, () => order === 0 || budget.hasTime());
      if (parting) partings.push({ remedy, parting });
    }),
  );
  if (partings.length === 0) return none;

  // A game that plays differently in each load shows nothing by playing differently with a change.
  const control = await play.repeat([], Math.max(...partings.map(({ parting }) => parting.parts)));
  const proven = partings
    .filter(({ parting }) => parting.parts < (control.parting?.parts ?? Infinity))
    .sort((a, b) => a.parting.parts - b.parting.parts || a.remedy.site - b.remedy.site);
  const statements = new Statements(context);
  const found: FrameStep[] = [];
  for (const {
    remedy,
    parting: { look, byMs },
  } of proven) {
    const site = code.sites[remedy.site] as ServedSite;
    await statements.offer('proven', site, observed, remedy);
    for (const statement of await statements.describe(site, remedy, observed))
      found.push({ look, byMs, rateHz, statement });
  }
  return found;
}
