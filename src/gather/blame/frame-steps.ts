import { timedAmong } from '../../analysis/blame/uneven.ts';
import { sum } from '../../analysis/statistics.ts';
import type { Remedy } from '../../model/calls/sites.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { FrameStep } from '../../model/recordings/timed-play.ts';
import type { RequestRecord } from '../../model/request.ts';
import { pairedActionsOf } from '../../play/paired-actions.ts';
import { Budget } from '../budget.ts';
import type { GatherContext } from '../gatherer.ts';
import { furthestOf } from '../timed-play/pursuit.ts';
import { InstrumentedCode, type ServedSite } from './instrumented.ts';
import { Statements } from './statements.ts';
import { type Parting, type Suspects, WatchedPlay } from './watched-play.ts';

const MOST_TRIED = { steps: 8, constants: 3 };

/** The logic of such a game is not in its scripts. */
function isMostlyWasm(requests: RequestRecord[]): boolean {
  const bytesOf = (matches: (request: RequestRecord) => boolean): number =>
    sum(requests.filter(matches).map(({ bytes }) => bytes));
  return bytesOf(({ url }) => /\.(wasm|unityweb)\b/.test(url)) > bytesOf(({ type }) => type === 'Script');
}

/**
 * Finds statements that go by frames and whose effect builds up too slowly, or comes too seldom, to show between two
 * windows: a difficulty that rises, a rare spawn. They are watched beside the timed play, which would leave a heavy game
 * no time afterwards. A game that does not run with its code changed has still been measured, and gets no list.
 */
export class FrameStepSearch {
  #play: WatchedPlay | undefined;
  #watching: Promise<Suspects | undefined> | undefined;
  #isWanted = true;

  constructor(
    readonly context: GatherContext,
    readonly gameplay: Gameplay,
  ) {}

  /** `requests` are those of a load in play. A game that `isOff` throughout will most likely need no watching. */
  prepare(requests: RequestRecord[], isOff: boolean): void {
    const { context } = this;
    if (isMostlyWasm(requests)) return;
    this.#play = new WatchedPlay(context, InstrumentedCode.of(context), furthestOf(context.settings.rates));
    if (!isOff) void this.#watch(this.#play);
  }

  async finish(isWanted: boolean): Promise<FrameStep[] | undefined> {
    this.#isWanted = isWanted;
    const play = this.#play;
    const suspects = play && (await this.#watch(play));
    if (!suspects || !isWanted) return undefined;
    const found = suspects.steps.length > 0 ? await prove(play, suspects).catch(() => undefined) : [];
    if (!found?.length && play.isCut) new Budget(this.context).cut('the statements that may go by frames');
    return found;
  }

  #watch(play: WatchedPlay): Promise<Suspects | undefined> {
    const isFaster = play.rateHz > (this.context.settings.rates[0] as number);
    this.#watching ??= play
      .watch(pairedActionsOf(this.gameplay.controls), () => isFaster && this.#isWanted)
      .catch(() => undefined);
    return this.#watching;
  }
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
