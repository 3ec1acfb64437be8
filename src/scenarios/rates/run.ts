import type { Session } from '../../browser/session.ts';
import type { Run } from '../../model/recordings/rates.ts';
import type { Motion } from '../../model/track.ts';
import { type Cue, cuesOf, follow } from '../../play/script.ts';
import type { Studio } from '../scenario.ts';
import type { Part } from './programme.ts';

const PICTURES_MS = [250, 500, 750, 1000, 1250, 1490];
/** Software rendering takes a heavy game far longer than this for a picture, and it gets two. */
const SLOW_PICTURE_MS = 400;
const PICTURE = { paintMs: 36, widthPx: 320 };

export const pictureTimes = (pictureMs: number): number[] =>
  PICTURES_MS.filter((_, order) => pictureMs < SLOW_PICTURE_MS || order % 3 === 2);

export interface Take {
  rateHz: number;
  parts: Part[];
  /** Sets the frames' jitter, and the random numbers from the start of play on. */
  seed: number;
  picturesMs?: number[];
  /** It has its rate from the first frame. Otherwise it gets to play at the baseline rate, as every run does. */
  booted?: boolean;
  /** The play begins this much later, so that its inputs fall on other steps. */
  lateMs?: number;
  /** More cues for a part. */
  cues?(session: Session, phase: number): Cue[];
  /** Called when the parts are played. */
  finish?(session: Session): Promise<void>;
}

function playPart(session: Session, { script, durationMs, stretch = 1 }: Part, more: Cue[]): Promise<void> {
  const inputs = cuesOf(session, script, durationMs / stretch).map(({ atMs, act }) => ({ atMs: atMs * stretch, act }));
  return follow(session, [...inputs, ...more], durationMs);
}

/** Plays the parts from `from` up to the next that needs a load of its own. */
function playLoad(studio: Studio, take: Take, from: number): Promise<Omit<Run, 'rateHz'>> {
  const { rateHz, parts, seed, picturesMs = [], booted, lateMs, cues, finish } = take;
  return studio.play(booted ? { rateHz } : {}, async (session) => {
    if (lateMs) await session.advance(lateMs);
    await Promise.all([
      session.call('setRate', rateHz, seed),
      session.call('reseed', seed),
      session.call('watch', true),
    ]);
    const pictures: string[] = [];
    const motions: Motion[] = [];
    const shots = picturesMs.flatMap((atMs): Cue[] => [
      { atMs: atMs - PICTURE.paintMs, act: () => session.call('setPaint', true) },
      { atMs, act: async () => pictures.push(await session.picture(0, PICTURE.widthPx)) },
    ]);
    for (let phase = from; parts[phase] && (phase === from || !parts[phase]?.isFresh); phase++) {
      await playPart(session, parts[phase] as Part, [...(phase === 0 ? shots : []), ...(cues?.(session, phase) ?? [])]);
      const motion = await session.takeMotion();
      motions.push(motion);
      if (motion.endedMs !== undefined) break;
    }
    await finish?.(session);
    return { motions, pictures };
  });
}

export async function runAt(studio: Studio, take: Take): Promise<Run> {
  const run = { rateHz: take.rateHz, ...(await playLoad(studio, take, 0)) };
  while (take.parts[run.motions.length]?.isFresh)
    run.motions.push(...(await playLoad(studio, take, run.motions.length)).motions);
  return run;
}
