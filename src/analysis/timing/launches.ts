import { ACTION, type Entity, type Sample } from '../../model/recordings/timed-play.ts';
import { groupBy } from '../group-by.ts';
import { median } from '../statistics.ts';

/** How fast the entities of a look set off, and on which axis mostly. */
export interface Launch {
  pxPerCell: number;
  axis: 'x' | 'y';
}

/** A flight is timed over two stretches of this many cells. */
const STRETCH_CELLS = 6;
/** If those differ by more than this share, it falls or slows down, and its speed says more of when it was first seen. */
const STEADY_SHARE = 0.25;
const MIN_PX = 16;
/** What appears later than this after the press came by itself, at a speed that may be random. */
const FIRED_CELLS = 5;

function launchOf({ from, xs, ys }: Entity): Launch[] {
  const isFired = from >= ACTION.restCells && from <= ACTION.restCells + FIRED_CELLS;
  if (!isFired || Math.max(xs.length, ys.length) <= 2 * STRETCH_CELLS) return [];
  const shiftOf = (values: number[], stretch: number): number =>
    (values[(stretch + 1) * STRETCH_CELLS] ?? 0) - (values[stretch * STRETCH_CELLS] ?? 0);
  const [firstPx = 0, secondPx = 0] = [0, 1].map((stretch) => Math.hypot(shiftOf(xs, stretch), shiftOf(ys, stretch)));
  const px = firstPx + secondPx;
  if (px < MIN_PX || Math.abs(firstPx - secondPx) > (STEADY_SHARE * px) / 2) return [];
  return [{ pxPerCell: px / 2 / STRETCH_CELLS, axis: Math.abs(shiftOf(xs, 0)) > Math.abs(shiftOf(ys, 0)) ? 'x' : 'y' }];
}

/**
 * The usual launch of each look that an action fired. A shot that is pushed for one frame keeps the speed that this
 * frame gave it, so a change of rate in its flight shows nothing.
 */
export function launchesIn({ entities }: Sample): Map<string, Launch> {
  return new Map(
    [...groupBy(entities, ({ look }) => look)].flatMap(([look, alike]) => {
      const launches = alike.flatMap(launchOf);
      const [first] = launches;
      return first ? [[look, { ...first, pxPerCell: median(launches.map(({ pxPerCell }) => pxPerCell)) }]] : [];
    }),
  );
}
