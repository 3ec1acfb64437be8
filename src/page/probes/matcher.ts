import type { Track } from '../../model/track.ts';
import { HEIGHT, LOOK, type Picture, STRIDE, WIDTH, X, Y } from './picture.ts';

/** One drawn thing as it was last seen. */
export class Thing {
  look = 0;
  /** Its look when first seen: animation frames do not rename it. */
  firstLook = 0;
  x = 0.5;
  y = 0.5;
  angle = 0.5;
  width = 0.5;
  height = 0.5;
  /** Its last move. */
  dx = 0.5;
  dy = 0.5;
  claimed = false;
  track: Track | undefined;
}

/** How far ahead in draw order a thing is looked for: first where it is expected, then among those left over. */
const SKIP = 6;
const SEARCH = 64;
const NEAR_PX = 24;

/** For each item of the picture, the thing of the previous picture that it is, if any. */
export function match(previous: Thing[], { items, count }: Picture): (Thing | undefined)[] {
  const matches = new Array<Thing | undefined>(count);
  const claim = (index: number, thing: Thing): void => {
    thing.claimed = true;
    matches[index] = thing;
  };

  // Nearly everything is drawn in the same order as before, where it was or where it was heading.
  let open: number[] = [];
  let cursor = 0;
  for (let index = 0; index < count; index++) {
    const at = index * STRIDE;
    const x = items[at + X] as number;
    const y = items[at + Y] as number;
    const end = Math.min(previous.length, cursor + SKIP);
    let candidate = cursor;
    for (; candidate < end; candidate++) {
      const thing = previous[candidate] as Thing;
      if (thing.look !== items[at + LOOK]) continue;
      if (x === thing.x && y === thing.y) break;
      const slack = 1.5 + 0.35 * (Math.abs(thing.dx) + Math.abs(thing.dy));
      if (Math.abs(x - thing.x - thing.dx) + Math.abs(y - thing.y - thing.dy) <= slack) break;
    }
    if (candidate < end) {
      claim(index, previous[candidate] as Thing);
      cursor = candidate + 1;
    } else {
      open.push(index);
      // A long run of misses means that the order has shifted: fall in with it by position in the list.
      if (open.length % SKIP === 0 && previous.length === count) cursor = index + 1;
    }
  }
  if (open.length === 0) return matches;

  const field = (index: number, offset: number): number => items[index * STRIDE + offset] as number;
  function claimNearest(index: number, things: Thing[] | undefined, sameLook: boolean): boolean {
    if (!things) return false;
    let best = -1;
    let bestPx = Infinity;
    for (let candidate = 0; candidate < Math.min(things.length, SEARCH); candidate++) {
      const thing = things[candidate] as Thing;
      const offPx = Math.abs(field(index, X) - thing.x) + Math.abs(field(index, Y) - thing.y);
      if (offPx >= bestPx || offPx > NEAR_PX + 2 * (Math.abs(thing.dx) + Math.abs(thing.dy))) continue;
      const growth = (field(index, WIDTH) + field(index, HEIGHT) + 1) / (thing.width + thing.height + 1);
      if (!sameLook && (growth < 0.6 || growth > 1.6)) continue;
      best = candidate;
      bestPx = offPx;
    }
    if (best >= 0) claim(index, things.splice(best, 1)[0] as Thing);
    return best >= 0;
  }

  const unclaimed = (): Thing[] => previous.filter((thing) => !thing.claimed);
  let byLook = Map.groupBy(unclaimed(), (thing) => thing.look);
  open = open.filter((index) => !claimNearest(index, byLook.get(field(index, LOOK)), true));
  // A sprite that changed its frame or its colour.
  const others = unclaimed();
  open = open.filter((index) => !claimNearest(index, others, false));
  // A leap: as many of a look went missing as appeared.
  byLook = Map.groupBy(others, (thing) => thing.look);
  for (const [look, indexes] of Map.groupBy(open, (index) => field(index, LOOK))) {
    const things = byLook.get(look);
    if (things?.length === indexes.length) indexes.forEach((index, order) => void claim(index, things[order] as Thing));
  }
  return matches;
}
