import type { DrawnEntity } from '../model/calls/scene.ts';
import type { Box } from '../model/exhibit.ts';
import type { Outline } from '../model/recordings/pictures.ts';
import type { Viewport } from '../model/settings.ts';
import { groupBy } from './group-by.ts';

/** What a picture is to show: the entities of some looks, and among them those with these ids if any is in view. */
export interface Wanted {
  look: string;
  looks: string[];
  ids: number[];
}

const MOST = { ofLook: 4, looks: 80 };
/** An entity at the very edge cannot be made out. */
const LEAST_SHOWN = { share: 0.5, px: 48 };

function isInView({ x, y, width, height }: Box, viewport: Viewport): boolean {
  const shows = (centre: number, size: number, whole: number): boolean =>
    Math.min(whole, centre + size / 2) - Math.max(0, centre - size / 2) >=
    Math.min(LEAST_SHOWN.px, size * LEAST_SHOWN.share);
  return shows(x, width, viewport.width) && shows(y, height, viewport.height);
}

export const boxOf = ({ x, y, width, height }: Box): Box => ({
  x: Math.round(x),
  y: Math.round(y),
  width: Math.round(width),
  height: Math.round(height),
});

/** Those that moved last come first. */
const inView = (drawn: DrawnEntity[], viewport: Viewport): DrawnEntity[] =>
  drawn
    .filter((entity) => isInView(entity, viewport))
    .sort((a, b) => (a.restMs ?? Number.MAX_VALUE) - (b.restMs ?? Number.MAX_VALUE) || a.id - b.id);

/** A ball and a wall may have one look, and it is the ball that was measured. */
const movedOnes = (alike: DrawnEntity[]): DrawnEntity[] =>
  alike.some(({ restMs }) => restMs !== undefined) ? alike.filter(({ restMs }) => restMs !== undefined) : alike;

export function findWanted(drawn: DrawnEntity[], viewport: Viewport, { looks, ids }: Wanted): DrawnEntity[] {
  const alike = inView(drawn, viewport).filter((entity) => entity.looks.some((look) => looks.includes(look)));
  const measured = ids.flatMap((wanted) => alike.filter(({ id }) => id === wanted));
  return (measured.length > 0 ? measured : movedOnes(alike)).slice(0, MOST.ofLook);
}

/** The outlines of what is wanted, and a few of every other look, which a later finding may name. */
export function outlinesOf(drawn: DrawnEntity[], viewport: Viewport, wanted: Wanted[] = []): Outline[] {
  const named = wanted.flatMap((each) =>
    findWanted(drawn, viewport, each).map((entity) => ({ ...boxOf(entity), looks: [each.look] })),
  );
  const others = [...groupBy(inView(drawn, viewport), ({ looks }) => looks[0]).values()]
    .slice(0, MOST.looks)
    .flatMap((alike) => movedOnes(alike).slice(0, MOST.ofLook))
    .map((entity) => ({
      ...boxOf(entity),
      looks: [...new Set(entity.looks)].filter((look) => !wanted.some((each) => each.look === look)),
    }));
  return [...named, ...others.filter(({ looks }) => looks.length > 0)];
}
