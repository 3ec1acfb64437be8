import type { SessionOptions } from '../browser/session.ts';
import { Switcher } from '../play/switcher.ts';
import type { Studio } from './scenario.ts';

/** Something to play. A plan is a generator of them, which sees what each gave before it chooses the next. */
export type Turn = (switcher: Switcher) => Promise<unknown>;

/** A game that cannot be restarted is loaded again for each round. */
const MAX_LOADS = 40;

/** Plays a plan in one load, or in more if play is lost for good. `onPlayed` is told the game time of each turn. */
export async function sit(
  studio: Studio,
  plan: Iterator<Turn>,
  { seed, onPlayed, ...options }: SessionOptions & { seed: number; onPlayed?(playedMs: number, load: number): void },
): Promise<void> {
  const gameplay = await studio.need('gameplay');
  let turn = plan.next();
  for (let loads = 0; !turn.done && loads < MAX_LOADS; loads++) {
    await studio.play(options, async (session) => {
      const switcher = await Switcher.begin(session, gameplay, studio.settings.rates[0] as number, seed + loads);
      for (; !turn.done && switcher.isInPlay; turn = plan.next()) {
        const { playedMs } = switcher;
        await turn.value(switcher);
        onPlayed?.(switcher.playedMs - playedMs, loads);
      }
    });
  }
  if (!turn.done)
    studio.gap(
      `The game ended ${MAX_LOADS} times before enough of it was played. Pass --start steps that lead to a longer round.`,
    );
}
