import type { Box } from './exhibit.ts';

/** An entity of which less than this shows cannot be made out. */
const LEAST_SHOWN = { share: 0.8, px: 48 };

/** Whether enough of a box lies in an area that begins at 0, 0. */
export function isBoxInView({ x, y, width, height }: Box, area: { width: number; height: number }): boolean {
  const shows = (centre: number, size: number, whole: number): boolean =>
    Math.min(whole, centre + size / 2) - Math.max(0, centre - size / 2) >=
    Math.min(LEAST_SHOWN.px, Math.min(size, whole) * LEAST_SHOWN.share) - 0.5;
  return shows(x, width, area.width) && shows(y, height, area.height);
}
