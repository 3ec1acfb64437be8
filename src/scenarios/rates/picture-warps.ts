import { spanOf } from '../../analysis/path.ts';
import { median } from '../../analysis/statistics.ts';
import { warpOf } from '../../analysis/warp.ts';
import type { PictureWarp, Round } from '../../model/recordings/rates.ts';
import type { StateField } from '../../model/state-field.ts';
import type { Studio } from '../scenario.ts';
import { inspect } from './identify.ts';
import type { Part } from './programme.ts';
import { runAt } from './run.ts';

/** Fields are scaled to this span, so that they can be timed as paths are. */
const SPAN_PX = 300;

/** The pace of the numbers that do not keep time. Many are frame counters, so it is only a guess. */
function guessFromState(baseline: StateField[], other: StateField[]): number[] {
  const ratios = baseline.flatMap((field) => {
    const twin = other.find(({ path }) => path === field.path);
    const pathOf = ({ timesMs, values }: StateField) => ({
      timesMs,
      xs: values.map((value) => (value * SPAN_PX) / spanOf(field.values)),
      ys: values.map(() => 0),
    });
    return (twin && warpOf(pathOf(field), pathOf(twin))?.ratio) ?? [];
  });
  const off = ratios.filter((ratio) => Math.abs(Math.log(ratio)) > 0.1);
  return off.length > 0 ? [median(off)] : [];
}

/** For a game in which nothing can be followed: state suggests a pace, and whole pictures put it to the test. */
export async function warpPictures(
  studio: Studio,
  { baseline, others }: Round,
  lead: Part,
  seed: number,
  picturesMs: number[],
): Promise<PictureWarp[]> {
  const usual = await inspect(studio, baseline.rateHz, [lead], seed);
  return Promise.all(
    others.map(async ({ rateHz }) => {
      const perFrame = rateHz / baseline.rateHz;
      const suggested = guessFromState(usual.fields, (await inspect(studio, rateHz, [lead], seed)).fields);
      const ratios = [perFrame, ...suggested.filter((ratio) => Math.abs(Math.log(ratio / perFrame)) > 0.1)];
      const guesses = await Promise.all(
        ratios.map(async (ratio) => {
          const stretched: Part = {
            ...lead,
            durationMs: lead.durationMs * ratio,
            stretch: ratio,
          };
          const { pictures } = await runAt(studio, {
            rateHz: baseline.rateHz,
            parts: [stretched],
            seed,
            picturesMs: picturesMs.map((atMs) => atMs * ratio),
          });
          return { ratio, pictures };
        }),
      );
      return { rateHz, guesses: [{ ratio: 1, pictures: baseline.pictures }, ...guesses] };
    }),
  );
}
