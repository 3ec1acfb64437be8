import { isNotableInPlay } from '../analysis/accounts.ts';
import { GROWTH_BYTES_PER_MINUTE } from '../model/recordings/long-play.ts';
import { drive } from './drive.ts';
import { followGrowth } from './lifecycle/follow-growth.ts';
import { restarter } from './lifecycle/restart.ts';
import type { Scenario } from './scenario.ts';

const ROUND_MS = 4000;
/** Enough to show that a heap is level. */
const SHORT_ROUNDS = 8;
/** Growth must last three minutes: pools, caches and a level's debris fill up sooner. */
const LONG_ROUNDS = 45;
/** Below this, growth is too young to judge. */
const FAIR_ROUNDS = 24;
/** A slow game stops early: after the first when nothing grows, after the second when something does. */
const SHORT_REAL_MS = 3000;
const LONG_REAL_MS = 30_000;
const FEWEST_ROUNDS = 4;

export const recordLongPlay: Scenario<'longPlay'> = async (studio) => {
  const gameplay = await studio.need('gameplay');
  const minBytes =
    ((studio.settings.thresholds.memory?.warnBytesPerMinute ?? GROWTH_BYTES_PER_MINUTE) * ROUND_MS) / 60_000;

  return studio.play({ fresh: true, ledger: true }, async (session) => {
    const beganMs = performance.now();
    const restart = restarter(session, gameplay);
    let cutShort = true;
    const upkeep = await followGrowth(studio, session, {
      async round(index) {
        const endMs = session.nowMs + ROUND_MS;
        await session.call('beginRound', index);
        await restart();
        await drive(session, gameplay.controls, Math.max(0, endMs - session.nowMs));
        return true;
      },
      enough(rounds, growing) {
        const realMs = performance.now() - beganMs;
        cutShort = rounds < (growing ? FAIR_ROUNDS : FEWEST_ROUNDS);
        if (growing) return rounds >= LONG_ROUNDS || realMs > LONG_REAL_MS;
        return rounds >= (realMs > SHORT_REAL_MS ? FEWEST_ROUNDS : SHORT_ROUNDS);
      },
      roundsAreAlike: false,
      minBytes,
      matters: (account) => isNotableInPlay(account, ROUND_MS, minBytes),
      explainFrom: FAIR_ROUNDS,
      snapshotFile: 'memory.heapsnapshot',
    });
    return { roundMs: ROUND_MS, upkeep, cutShort };
  });
};
