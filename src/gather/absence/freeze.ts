import { BLINK_MS } from '../../analysis/stall/compare-aftermaths.ts';
import { CallCounter } from '../../browser/coverage.ts';
import type { Session } from '../../browser/session.ts';
import type { Freeze } from '../../model/recordings/absences.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { SourceSite } from '../../model/source.ts';
import { Player } from '../../play/player.ts';
import { UNPAUSE_KEYS } from '../../play/ways-back.ts';
import type { GatherContext } from '../gatherer.ts';
import { movesWhenPlayed } from './moving.ts';

/** Some games count down before they resume. */
const PATIENCE_MS = 4000;
const PICTURE_PX = 320;

/** Hides the tab, and returns where the game's code ran meanwhile. */
export async function hide(session: Session, context: GatherContext): Promise<SourceSite | undefined> {
  const counter = new CallCounter(session);
  await counter.start('functions');
  await counter.take();
  await session.call('setVisibility', 'chrome');
  const frames = await counter.framesOf((await counter.take()).functions.values());
  await counter.stop();
  return context.locate(frames);
}

/**
 * Whether a game that stood still after an absence is dead. It is not if it shows anything new, since that may be a
 * pause menu that was not understood, or if it would have stopped by then anyway.
 */
export async function confirmFreeze(context: GatherContext, gameplay: Gameplay): Promise<Freeze | undefined> {
  const freeze = await context.play({ paint: true }, async (session) => {
    if (!(await movesWhenPlayed(session, gameplay))) return undefined;
    const before = await session.picture(0, PICTURE_PX);
    await session.call('setPaint', true);
    const handler = await hide(session, context);
    await session.advance(BLINK_MS);
    await session.call('setVisibility', 'visible');
    if ((await session.picture(BLINK_MS, PICTURE_PX)) !== before) return undefined;
    if ((await movesWhenPlayed(session, gameplay, PATIENCE_MS)) || (await Player.unpause(session, gameplay)))
      return undefined;
    return { durationMs: BLINK_MS, tried: ['a click', ...UNPAUSE_KEYS.map((key) => `key ${key}`)], handler };
  });
  if (!freeze) return undefined;
  const playsOn = await context.play({}, async (session) => {
    await movesWhenPlayed(session, gameplay);
    await session.advance(BLINK_MS);
    return movesWhenPlayed(session, gameplay);
  });
  return playsOn ? freeze : undefined;
}
