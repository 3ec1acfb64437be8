import { hasLevelledOff } from '../analysis/growth.ts';
import { isNotableInPlay } from '../analysis/resource-series.ts';
import { sum } from '../analysis/statistics.ts';
import { measureHeaps } from '../browser/heap.ts';
import type { Session } from '../browser/session.ts';
import type { Gameplay } from '../model/recordings/gameplay.ts';
import { GROWTH_BYTES_PER_MINUTE, LEAST_PLAY, type LongPlay } from '../model/recordings/long-play.ts';
import type { Step } from '../model/step.ts';
import { Player } from '../play/player.ts';
import { Budget } from './budget.ts';
import type { GatherContext, Gatherer } from './gatherer.ts';
import { followGrowth } from './lifecycle/follow-growth.ts';

const ROUND_MS = 4000;
/** Enough to show that a heap is level. */
const SHORT_ROUNDS = 8;
/** Growth must last three minutes: pools, caches and a level's debris fill up sooner. */
const LONG_ROUNDS = 45;
/** Below this, growth is too young to judge. */
const FAIR_ROUNDS = 24;
/** Of the time that is left, for a game in which something grows. */
const TIME_SHARE = 0.35;
/** A slow game in which nothing grows gets the fewest rounds. */
const SHORT_REAL_MS = 3000;
const FEWEST_ROUNDS = 4;
const ROUNDS_A_MINUTE = 60_000 / ROUND_MS;
/** A replay buffer or a log may take minutes more to fill. Growth that outlasts these, or is this large, is a leak. */
const LATER = { minutes: 8, bytes: 100e6 };

/** The heap after each further minute of play, until it has levelled off or is beyond any cache. */
async function playOn(
  session: Session,
  player: Player,
  restarts: Step[],
  minBytes: number,
  budget: Budget,
): Promise<number[]> {
  const measure = async (): Promise<number> =>
    sum([...(await measureHeaps(session)).values()].flatMap((size) => Object.values(size)));
  const bytes = [await measure()];
  const isOpen = (): boolean =>
    bytes.length <= LATER.minutes &&
    (bytes.at(-1) as number) - (bytes[0] as number) < LATER.bytes &&
    !hasLevelledOff(bytes, minBytes * ROUNDS_A_MINUTE);
  while (isOpen() && budget.hasTime() && player.state === 'playing') {
    for (let round = 0; round < ROUNDS_A_MINUTE; round++) {
      await session.perform(restarts);
      await player.play(ROUND_MS);
    }
    if (player.state === 'playing') bytes.push(await measure());
  }
  return bytes;
}

/** Follows growth through rounds of play, each of which begins with `restarts`. */
function playRounds(context: GatherContext, gameplay: Gameplay, restarts: Step[]): Promise<LongPlay> {
  const minBytes =
    ((context.settings.thresholds.memory?.warnBytesPerMinute ?? GROWTH_BYTES_PER_MINUTE) * ROUND_MS) / 60_000;

  return context.play({ fresh: true, resources: true }, async (session) => {
    const beganMs = performance.now();
    const budget = new Budget(context, TIME_SHARE);
    const player = await Player.join(session, gameplay);
    const startMs = session.nowMs;
    let cutShort = true;
    const memory = await followGrowth(context, session, {
      async round(index) {
        await session.call('beginRound', index);
        await session.perform(restarts);
        await player.play(Math.max(0, startMs + index * ROUND_MS - session.nowMs));
        return true;
      },
      enough(rounds, growing) {
        const realMs = performance.now() - beganMs;
        cutShort = rounds < (growing ? FAIR_ROUNDS : FEWEST_ROUNDS);
        if (growing) return rounds >= LONG_ROUNDS || !budget.hasTime();
        const isSlow = realMs > SHORT_REAL_MS && player.playedMs >= LEAST_PLAY.ms;
        return rounds >= (isSlow ? FEWEST_ROUNDS : SHORT_ROUNDS);
      },
      roundsAreAlike: false,
      minBytes,
      matters: (resource) => isNotableInPlay(resource, ROUND_MS, minBytes),
      explainFrom: FAIR_ROUNDS,
      snapshotFile: restarts.length > 0 ? 'memory-restarts.heapsnapshot' : 'memory.heapsnapshot',
    });
    if (cutShort) budget.cut('the minutes of play that tell a leak from a cache that fills');
    const playedMs = Math.round(player.playedMs);
    const grows = !cutShort && !!memory.holders?.length;
    const laterBytes = grows
      ? await playOn(session, player, restarts, minBytes, new Budget(context, TIME_SHARE))
      : undefined;
    return { roundMs: ROUND_MS, upkeep: memory, cutShort, laterBytes, playedMs };
  });
}

export const recordLongPlay: Gatherer<'longPlay'> = async (context) => {
  const gameplay = await context.need('gameplay');
  const restarts = gameplay.controls.flatMap((control) =>
    control.mayRestart && control.kind === 'tap' ? control.step : [],
  );
  const [unbroken, restarting] = await Promise.all([
    playRounds(context, gameplay, []),
    restarts.length > 0 ? playRounds(context, gameplay, restarts) : undefined,
  ]);
  return { ...unbroken, restarting };
};
