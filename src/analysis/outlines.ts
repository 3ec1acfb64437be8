import type { DrawnEntity } from '../model/calls/scene.ts';
import type { Box } from '../model/exhibit.ts';
import { isBoxInView } from '../model/in-view.ts';
import type { Outline } from '../model/recordings/pictures.ts';
import type { Viewport } from '../model/viewport.ts';
import { groupBy } from './group-by.ts';
import { spanOf } from './path.ts';

/** What a picture is to show: the entities of some looks, and among them those with these ids if any is in view. */
export interface Wanted {
  look: string;
  looks: string[];
  ids: number[];
  /** It was seen to move, so one of its look that never has is something else: the cannon, and not its ball. */
  moves: boolean;
}

const MOST = { ofLook: 4, looks: 120 };
/** What came to rest this much earlier than another of its look is not its like. */
const LATELY_MS = 300;
const PIECE_PX = 64;

export const boxOf = ({ x, y, width, height }: Box): Box => ({
  x: Math.round(x),
  y: Math.round(y),
  width: Math.round(width),
  height: Math.round(height),
});

/** The look of the element that shows a number, from the id of the number's gauge. A bare tag is too common to tell by. */
export const elementShowing = (gaugeId = ''): string[] => /^[a-z][\w-]*[#.].*(?= \d+$)/i.exec(gaugeId) ?? [];

const restOf = ({ restMs = Number.MAX_VALUE }: DrawnEntity): number => restMs;

/** Those that moved last come first. */
const inView = (drawn: DrawnEntity[], viewport: Viewport): DrawnEntity[] =>
  drawn.filter((entity) => isBoxInView(entity, viewport)).sort((a, b) => restOf(a) - restOf(b) || a.id - b.id);

/** A ball and a wall may have one look, and it is the ball that was measured. */
const liveliest = (alike: DrawnEntity[]): DrawnEntity[] =>
  alike.filter((entity) => restOf(entity) - restOf(alike[0] as DrawnEntity) <= LATELY_MS).slice(0, MOST.ofLook);

export function findWanted(drawn: DrawnEntity[], viewport: Viewport, { looks, ids, moves }: Wanted): DrawnEntity[] {
  const alike = inView(drawn, viewport).filter(
    (entity) => entity.looks.some((look) => looks.includes(look)) && !(moves && entity.restMs === undefined),
  );
  const measured = alike.filter(({ id }) => ids.includes(id));
  return liveliest(measured.length > 0 ? measured : alike);
}

/** The outlines of what is wanted, and a few of every other look, which a later finding may name. */
export function outlinesOf(drawn: DrawnEntity[], viewport: Viewport, wanted: Wanted[] = []): Outline[] {
  const named = wanted.flatMap((each) =>
    findWanted(drawn, viewport, each).map((entity) => ({ ...boxOf(entity), looks: [each.look] })),
  );
  const others = [...groupBy(inView(drawn, viewport), ({ looks }) => looks[0]).values()]
    .slice(0, MOST.looks)
    .flatMap(liveliest)
    .map((entity) => ({
      ...boxOf(entity),
      looks: [...new Set(entity.looks)].filter((look) => !wanted.some((each) => each.look === look)),
      ...(entity.restMs === undefined && { hasNotMoved: true }),
    }));
  return [...named, ...others.filter(({ looks }) => looks.length > 0)];
}

/**
 * Where one wanted entity is in each picture of a film. It is the first that moves after the opening picture, in which
 * something else of its look may be on its way out.
 */
export function followThrough(pictures: DrawnEntity[][], viewport: Viewport, wanted: Wanted): (Box | null)[] {
  const [followed] = pictures.slice(1).flatMap((drawn) => findWanted(drawn, viewport, wanted));
  return pictures.map((drawn) => {
    const entity = drawn.find(({ id }) => id === followed?.id);
    return entity && isBoxInView(entity, viewport) ? boxOf(entity) : null;
  });
}

/** WebGL draws a circle as a fan of small triangles, which is one entity to a reader. */
export function joinPieces(boxes: Box[]): Box[] {
  const joined: Box[][] = [];
  const isPiece = ({ width, height }: Box): boolean => Math.max(width, height) <= PIECE_PX;
  const overlap = (a: Box, b: Box): boolean =>
    2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
  for (const box of boxes) {
    const pieces = joined.find((own) => own.some((other) => isPiece(box) && isPiece(other) && overlap(box, other)));
    if (pieces) pieces.push(box);
    else joined.push([box]);
  }
  return joined.map((pieces) => {
    const xs = pieces.flatMap(({ x, width }) => [x - width / 2, x + width / 2]);
    const ys = pieces.flatMap(({ y, height }) => [y - height / 2, y + height / 2]);
    const [width, height] = [spanOf(xs), spanOf(ys)];
    return boxOf({ x: Math.min(...xs) + width / 2, y: Math.min(...ys) + height / 2, width, height });
  });
}
