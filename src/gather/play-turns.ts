import type { SessionOptions } from '../browser/session.ts';
import { Switcher } from '../play/switcher.ts';
import { unlessOutOfTime } from './budget.ts';
import type { GatherContext } from './gatherer.ts';

/** Something to play. A plan is a generator of them, which sees what each gave before it chooses the next. */
export type Turn = (switcher: Switcher) => Promise<unknown>;

interface Options extends SessionOptions {
  seed: number;
  /** Told the game time of each turn. */
  onPlayed?(playedMs: number, load: number): void;
}

/** A game that cannot be restarted is loaded again for each round. */
const MAX_LOADS = 40;

async function playLoads(
  context: GatherContext,
  plan: Iterator<Turn>,
  { seed, onPlayed, ...options }: Options,
): Promise<void> {
  const gameplay = await context.need('gameplay');
  let turn = plan.next();
  let last: Switcher | undefined;
  for (let loads = 0; !turn.done && loads < MAX_LOADS; loads++) {
    await context.play(options, async (session) => {
      const switcher = await Switcher.begin(session, gameplay, context.settings.rates[0] as number, seed + loads);
      if (last) switcher.learnFrom(last);
      last = switcher;
      for (; !turn.done && switcher.isInPlay; turn = plan.next()) {
        const { playedMs } = switcher;
        await turn.value(switcher);
        onPlayed?.(switcher.playedMs - playedMs, loads);
      }
    });
  }
  if (!turn.done)
    context.gap(
      `The game ended ${MAX_LOADS} times before enough of it was played. Pass --start steps that lead to a longer round.`,
    );
}

/** Plays a plan in one load, or in more if play is lost for good. At the time limit, the turns that were played stand. */
export const playTurns = (context: GatherContext, plan: Iterator<Turn>, options: Options): Promise<void> =>
  playLoads(context, plan, options).catch(unlessOutOfTime);
