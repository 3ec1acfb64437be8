import { differenceOf } from '../../analysis/pixels.ts';
import { sum } from '../../analysis/statistics.ts';
import type { PictureWarp, Round } from '../../model/recordings/format-1.ts';

/** Pictures that change less than this from one to the next show nothing to time. */
const MIN_CHANGE = 0.002;
/** A guess holds when its pictures differ by at most this share of what a step in time makes them differ. */
const FIT = 0.35;

const meanDifference = (a: string[], b: string[]): number =>
  sum(a.map((picture, at) => differenceOf(picture, b[at] ?? picture))) / a.length;

/** The guess at which the reference run's pictures are those of the other rate. */
export function pictureRatio({ others }: Round, { rateHz, guesses }: PictureWarp): number | undefined {
  const pictures = others.find((run) => run.rateHz === rateHz)?.pictures ?? [];
  const change = meanDifference(pictures.slice(1), pictures);
  const [best] = guesses
    .map(({ ratio, pictures: guessed }) => ({ ratio, off: meanDifference(pictures, guessed) }))
    .sort((a, b) => a.off - b.off);
  return best && change >= MIN_CHANGE && best.off <= FIT * change ? best.ratio : undefined;
}
