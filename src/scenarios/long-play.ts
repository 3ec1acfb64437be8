import { isNotableInPlay } from '../analysis/accounts.ts';
import { GROWTH_BYTES_PER_MINUTE } from '../model/recordings/long-play.ts';
import { Player } from '../play/player.ts';
import { Budget } from './budget.ts';
import { followGrowth } from './lifecycle/follow-growth.ts';
import type { Scenario } from './scenario.ts';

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

export const recordLongPlay: Scenario<'longPlay'> = async (studio) => {
  const gameplay = await studio.need('gameplay');
  const minBytes =
    ((studio.settings.thresholds.memory?.warnBytesPerMinute ?? GROWTH_BYTES_PER_MINUTE) * ROUND_MS) / 60_000;

  return studio.play({ fresh: true, ledger: true }, async (session) => {
    const beganMs = performance.now();
    const budget = new Budget(studio, TIME_SHARE);
    const player = await Player.join(session, gameplay);
    const startMs = session.nowMs;
    let cutShort = true;
    const upkeep = await followGrowth(studio, session, {
      async round(index) {
        await session.call('beginRound', index);
        await player.play(Math.max(0, startMs + index * ROUND_MS - session.nowMs));
        return true;
      },
      enough(rounds, growing) {
        const realMs = performance.now() - beganMs;
        cutShort = rounds < (growing ? FAIR_ROUNDS : FEWEST_ROUNDS);
        if (growing) return rounds >= LONG_ROUNDS || !budget.hasTime();
        return rounds >= (realMs > SHORT_REAL_MS ? FEWEST_ROUNDS : SHORT_ROUNDS);
      },
      roundsAreAlike: false,
      minBytes,
      matters: (account) => isNotableInPlay(account, ROUND_MS, minBytes),
      explainFrom: FAIR_ROUNDS,
      snapshotFile: 'memory.heapsnapshot',
    });
    if (cutShort) budget.cut('the minutes of play that tell a leak from a cache that fills');
    return { roundMs: ROUND_MS, upkeep, cutShort, playedMs: Math.round(player.playedMs) };
  });
};
