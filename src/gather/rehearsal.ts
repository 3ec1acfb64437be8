import type { Rehearsal, Stretch } from '../model/recordings/rehearsal.ts';
import { Player } from '../play/player.ts';
import type { Gatherer } from './gatherer.ts';

/** Code that is not yet optimised is slow and boxes every fraction, and a level's first frames fill its pools. */
const WARM_UP_MS = 900;
const MEASURED_MS = 1800;
/** A game that has not given that much play by then has been lost for good. */
const MAX_MS = 30_000;

/** The driver needs the probes to keep a game in play, and they would add to its time and garbage. So it plays ahead. */
export const recordRehearsal: Gatherer<'rehearsal'> = async (context) => {
  const gameplay = await context.need('gameplay');
  if (gameplay.state !== 'playing') return { stretches: [] };
  return context.play({ rateHz: 60 }, async (session) => {
    const player = await Player.join(session, gameplay);
    const endMs = session.nowMs + MAX_MS;
    await player.play(() => player.playedMs < WARM_UP_MS + MEASURED_MS && session.nowMs < endMs);
    return { stretches: player.stretches };
  });
};

/** A game with only one short round is measured from its beginning. */
export function rehearsedParts({ stretches }: Rehearsal): Record<'warmUp' | 'measured', Stretch[]> {
  const isPlay = ({ state, script }: Stretch): boolean => state === 'playing' && !!script;
  const played = stretches.slice(0, stretches.findLastIndex(isPlay) + 1);
  const from = played.filter(isPlay).length > 1 ? played.findIndex(isPlay) + 1 : 0;
  return { warmUp: played.slice(0, from), measured: played.slice(from) };
}
