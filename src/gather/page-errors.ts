import type { Session } from '../browser/session.ts';
import type { PageError } from '../model/page-api.ts';
import type { Gameplay } from '../model/recordings/gameplay.ts';
import { Player } from '../play/player.ts';
import { perform, scriptFor } from '../play/script.ts';
import { movesWhenPlayed } from './absence/moving.ts';
import type { Gatherer } from './gatherer.ts';
import { allErrorsOf } from './observe.ts';

const STRETCH_MS = 1500;
const STRETCHES = 4;
/** Play that an error ended made its last move within this time of it. */
const SAME_MOMENT_MS = 100;

/** Plays for a while, and returns the error that ended play, if one did. */
async function playUntilFatal(
  session: Session,
  gameplay: Gameplay,
  seen: Map<string, PageError>,
): Promise<string | undefined> {
  const controls = gameplay.controls.filter(({ mayRestart }) => !mayRestart);
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    const [startMs = 0] = await session.call('now');
    const motion = await session.watch(() => perform(session, scriptFor(controls, STRETCH_MS, stretch), STRETCH_MS));
    const errors = await allErrorsOf(session);
    const fresh = errors.filter(({ message }) => !seen.has(message));
    for (const error of errors) seen.set(error.message, error);
    if (motion.endedMs !== undefined) break;
    if (gameplay.state !== 'playing') continue;

    const stoppedMs = Math.max(0, ...motion.tracks.map(({ timesMs }) => timesMs.at(-1) ?? 0));
    const loopEnded = (motion.drawsMs.at(-1) ?? 0) < stoppedMs + SAME_MOMENT_MS;
    const fatal = fresh.find(
      ({ firstMs, count }) => Math.abs(firstMs - startMs - stoppedMs) < SAME_MOMENT_MS && (loopEnded || count > 1),
    );
    if (
      fatal &&
      !(await movesWhenPlayed(session, gameplay, STRETCH_MS)) &&
      !(await Player.unpause(session, gameplay))
    ) {
      return fatal.message;
    }
    if (stoppedMs < STRETCH_MS / 2) await Player.resume(session, gameplay);
  }
  return undefined;
}

/** Loads and plays the game, also one whose gameplay was not reached: an error may be the reason. */
export const recordPageErrors: Gatherer<'pageErrors'> = async (context) => {
  const gameplay = await context.need('gameplay');
  return context.play({}, async (session) => {
    const seen = new Map<string, PageError>();
    const fatal = await playUntilFatal(session, gameplay, seen);
    const failed = session.traffic.requests.filter(
      ({ outcome, status = 0 }) => outcome === 'failed' || outcome === 'blocked' || status >= 400,
    );
    return {
      playedMs: Math.round(session.nowMs),
      errors: await Promise.all(
        [...seen.values()].map(async ({ message, count, stack, standIn }) => ({
          message,
          count,
          source: await context.locate(stack),
          stoppedPlay: message === fatal,
          standIn,
        })),
      ),
      requests: [
        ...new Map(
          failed.map(({ url, type, outcome, status, reason }) => [url, { url, type, outcome, status, reason }]),
        ).values(),
      ],
      origin: new URL(context.target.url).origin,
    };
  });
};
