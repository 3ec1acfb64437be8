import type { SessionOptions } from '../browser/session.ts';
import { Switcher } from '../play/switcher.ts';
import type { GatherContext } from './gatherer.ts';

/** Something to play. A plan is a generator of them, which sees what each gave before it chooses the next. */
export type Turn = (switcher: Switcher) => Promise<unknown>;

/** A game that cannot be restarted is loaded again for each round. */
const MAX_LOADS = 40;

/** Plays a plan in one load, or in more if play is lost for good. `onPlayed` is told the game time of each turn. */
export async function playTurns(
  context: GatherContext,
  plan: Iterator<Turn>,
  { seed, onPlayed, ...options }: SessionOptions & { seed: number; onPlayed?(playedMs: number, load: number): void },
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
