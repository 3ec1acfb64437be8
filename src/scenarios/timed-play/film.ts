import { describeInput, mainControls } from '../../model/controls.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Film } from '../../model/recordings/timed-play.ts';
import { type Cue, cuesOf, follow, scriptFor } from '../../play/script.ts';
import type { Studio } from '../scenario.ts';

const TIMES_MS = [250, 500, 750, 1000, 1250, 1490];
const DURATION_MS = 1500;
/** Software rendering takes a heavy game far longer than this for a picture, and it gets two. */
const SLOW_PICTURE_MS = 400;
const PICTURE = { paintMs: 36, widthPx: 320 };

/** Pictures of the same first moments of play, on each of these displays. */
export async function film(studio: Studio, { controls, screenshotMs }: Gameplay, ratesHz: number[]): Promise<Film> {
  const timesMs = TIMES_MS.filter((_, order) => screenshotMs < SLOW_PICTURE_MS || order % 3 === 2);
  const main = mainControls(controls).slice(0, 1);
  const lanes = ratesHz.map((rateHz) =>
    studio.play({}, async (session) => {
      await session.call('setRate', rateHz, 1);
      const pictures: string[] = [];
      const shots = timesMs.flatMap((atMs): Cue[] => [
        { atMs: atMs - PICTURE.paintMs, act: () => session.call('setPaint', true) },
        { atMs, act: async () => pictures.push(await session.picture(0, PICTURE.widthPx)) },
      ]);
      await follow(session, [...cuesOf(session, scriptFor(main, DURATION_MS), DURATION_MS), ...shots], DURATION_MS);
      return { rateHz, pictures };
    }),
  );
  return { input: main.flatMap(describeInput)[0] ?? 'no input', timesMs, lanes: await Promise.all(lanes) };
}
