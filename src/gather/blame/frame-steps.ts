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
import { type Parting, type Suspects, WatchedPlay } from './watched-play.ts';

const MOST_TRIED = { steps: 8, constants: 3 };

/**
 * Finds statements that go by frames and whose effect builds up too slowly, or comes too seldom, to show between two
 * windows: a difficulty that rises, a rare spawn. They are watched at once, and proven only if that is still `wanted`.
 */
export async function findFrameSteps(
  context: GatherContext,
  gameplay: Gameplay,
  wanted: Promise<boolean>,
): Promise<FrameStep[] | undefined> {
  const { rates } = context.settings;
  const rateHz = furthestOf(rates);
  if (rateHz < (rates[0] as number)) return [];
  let isWanted = true;
  void wanted.then((answer) => {
    isWanted = answer;
  });
  const play = new WatchedPlay(context, InstrumentedCode.of(context), rateHz);
  const suspects = await play.watch(pairedActionsOf(gameplay.controls), () => isWanted);
  if (!(await wanted)) return undefined;
  const found = suspects.steps.length > 0 ? await prove(play, suspects) : [];
  if (found.length === 0 && play.isCut) new Budget(context).cut('the statements that may go by frames');
  return found;
}

/** A step counts if holding it to the reference rate changes what is drawn. */
async function prove(play: WatchedPlay, { steps, constants, observed }: Suspects): Promise<FrameStep[]> {
  const { context, code, rateHz } = play;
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
  const untried = open.slice(0, MOST_TRIED.steps).values();
  async function tryEach(): Promise<void> {
    for (const remedy of untried) {
      const { parting } = await play.repeat([remedy]);
      if (parting) partings.push({ remedy, parting });
    }
  }
  // Two at a time, so that none waits for a tab while its time runs out.
  await Promise.all([tryEach(), tryEach()]);
  if (partings.length === 0) return [];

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
