import { anythingMoved, movesOf, netOf, tracksOf } from '../analysis/moves.ts';
import { sum } from '../analysis/statistics.ts';
import type { Session } from '../browser/session.ts';
import type { Sound } from '../model/calls/sound.ts';
import { mainControls } from '../model/controls.ts';
import type { HeldKey } from '../model/recordings/background.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import type { Motion } from '../model/track.ts';
import { Player } from '../play/player.ts';
import { drive } from '../play/script.ts';
import { leave } from './absence/leave.ts';
import { movesWhenPlayed } from './absence/moving.ts';
import type { Gatherer } from './gatherer.ts';
import { keyListenerOf } from './observe.ts';

/** Time for an effect to end and for music to fade. */
const GRACE_MS = 1500;
const LISTEN_MS = [0, 300, 600, 900, 1200, 1500].map((ms) => GRACE_MS + ms);
const STRIDE_MS = 250;
/** Friction has stopped a player who was let go by then. */
const COAST_MS = 300;
const FADE_IN_MS = 1500;
const RETURNS = 4;

const audible = async (session: Session): Promise<Sound[]> => (await session.call('audibleSounds')).flat();

/** How far the steered thing has gone. */
const strideOf = (motion: Motion, hold?: Control): ReturnType<typeof netOf> =>
  tracksOf(motion, hold)
    .map((track) => netOf(movesOf(track)))
    .sort((a, b) => b.px - a.px)[0] ?? netOf([]);

async function stayHidden(session: Session) {
  const heard = new Map<string, Sound & { heardMs: number[] }>();
  const earlier = await audible(session);
  await session.call('setVisibility', 'chrome');
  const motion = await session.watch(async () => {
    const hiddenMs = session.nowMs;
    for (const atMs of LISTEN_MS) {
      await session.advance(hiddenMs + atMs - session.nowMs);
      for (const sound of await audible(session)) {
        const key = sound.label;
        heard.set(key, { ...sound, heardMs: [...new Set(heard.get(key)?.heardMs).add(atMs)] });
      }
    }
  });
  await session.call('setVisibility', 'visible');
  // A long effect that rings out by itself is no fault.
  const ringsOut = ({ id, heardMs }: Sound & { heardMs: number[] }): boolean =>
    earlier.some((sound) => sound.id === id) && heardMs.length < LISTEN_MS.length;
  return { motion, heard: [...heard.values()].filter((sound) => !ringsOut(sound)) };
}

/** How many endless sounds there are before some returns and after each, and one that the last return added. */
async function countMusic(session: Session): Promise<{ counts: number[]; added?: Sound }> {
  const heard: Sound[][] = [];
  for (let count = 0; count <= RETURNS; count++) {
    if (count > 0) await leave(session, 'chrome', STRIDE_MS);
    await session.advance(STRIDE_MS);
    heard.push((await session.call('playingSounds')).flat().filter(({ endless }) => endless));
  }
  return { counts: heard.map(({ length }) => length), added: heard.at(-1)?.toSorted((a, b) => b.atMs - a.atMs)[0] };
}

/** Hides the tab with a key held, listens, and comes back without the key. */
export const recordBackground: Gatherer<'background'> = async (context) => {
  const gameplay = await context.need('gameplay');
  if (gameplay.state === 'not-reached') return {};
  const main = mainControls(gameplay.controls);
  const hold = main.find((control) => control.kind === 'hold');
  const others = main.filter((control) => control.kind !== 'hold');

  return context.play({}, async (session) => {
    const stride = (): Promise<Motion> => session.watch(() => drive(session, others, STRIDE_MS));
    await session.keyDown(hold?.keys ?? []);
    const heading = strideOf(await stride(), hold);
    const music = (await audible(session)).filter(({ endless }) => endless);
    const { motion, heard } = await stayHidden(session);

    const returned = await stride();
    // Without the held key, so that waking the game does not let go of it.
    if (!anythingMoved(returned) && gameplay.state === 'playing')
      await Player.unpause(session, { ...gameplay, controls: others });
    const speedOnward = async (): Promise<number> => {
      await session.advance(COAST_MS);
      const { dx, dy } = strideOf(await stride(), hold);
      return ((dx * heading.dx + dy * heading.dy) / heading.px / STRIDE_MS) * 1000;
    };
    let key: HeldKey | undefined;
    if (hold && heading.px > 0) {
      const afterReturn = await speedOnward();
      await session.keyUp(hold.keys);
      const held = (heading.px / STRIDE_MS) * 1000;
      const afterRelease = await speedOnward();
      const listener = afterReturn > afterRelease ? await keyListenerOf(context, session) : undefined;
      key = { keys: hold.keys, look: hold.look, held, afterReturn, afterRelease, listener };
    }

    const silent = async (): Promise<boolean> => (await audible(session)).length === 0;
    const silenced = music.length > 0 && heard.length === 0 && (await silent());
    const stayedSilent = silenced && (await movesWhenPlayed(session, gameplay, FADE_IN_MS)) && (await silent());
    const locate = async ({ label, stack }: Sound) => ({ label, source: await context.locate(stack) });
    const { counts, added } = await countMusic(session);
    return {
      hidden: {
        durationMs: motion.durationMs,
        sounds: await Promise.all(heard.map(async (sound) => ({ ...(await locate(sound)), heardMs: sound.heardMs }))),
        lost: stayedSilent ? await Promise.all(music.map(locate)) : [],
        moved: [...new Set(motion.tracks.filter((track) => movesOf(track).length > 0).map(({ look }) => look))],
        callbacksPerSecond: (1000 * sum(motion.loops.map(({ calls }) => calls))) / (motion.durationMs || 1),
        busiest: await context.locate(motion.loops[0]?.stack ?? ''),
        key,
        music: added && { ...(await locate(added)), counts },
      },
    };
  });
};
