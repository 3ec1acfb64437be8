import { HEIGHT, LOOK, type Picture, STRIDE, WIDTH, X, Y } from './picture.ts';
import type { Trail } from './reel.ts';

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
  key = 0;
  claimed = false;
  trail: Trail | undefined;
}

/** How far ahead in draw order a thing is looked for: first where it is expected, then among those left over. */
const SKIP = 6;
const SEARCH = 64;
const NEAR_PX = 24;

type Matches = (Thing | undefined)[];

function claim(matches: Matches, index: number, thing: Thing): void {
  thing.claimed = true;
  matches[index] = thing;
}

/** An element is itself, however far it has gone. One that is new may still stand for an old one that was rebuilt. */
function matchByKey(previous: Thing[], keys: number[], matches: Matches): void {
  const byKey = new Map(previous.map((thing) => [thing.key, thing]));
  keys.forEach((key, index) => {
    const thing = byKey.get(key);
    if (thing) claim(matches, index, thing);
    else matches[index] = undefined;
  });
}

/** Nearly everything is drawn in the same order as before, where it was or where it was heading. Returns the rest. */
function matchInOrder(previous: Thing[], { items, count, keys }: Picture, matches: Matches): number[] {
  const open: number[] = [];
  let cursor = 0;
  for (let index = 0; index < count; index++) {
    if (keys && matches[index]) {
      cursor++;
      continue;
    }
    const at = index * STRIDE;
    const look = items[at + LOOK];
    const x = items[at + X] as number;
    const y = items[at + Y] as number;
    const end = Math.min(previous.length, cursor + SKIP);
    let candidate = cursor;
    for (; candidate < end; candidate++) {
      const thing = previous[candidate] as Thing;
      if (thing.look !== look || thing.claimed) continue;
      if (x === thing.x && y === thing.y) break;
      const slack = 1.5 + 0.35 * (Math.abs(thing.dx) + Math.abs(thing.dy));
      if (Math.abs(x - thing.x - thing.dx) + Math.abs(y - thing.y - thing.dy) <= slack) break;
    }
    if (candidate < end) {
      claim(matches, index, previous[candidate] as Thing);
      cursor = candidate + 1;
    } else {
      matches[index] = undefined;
      open.push(index);
      // A long run of misses means that the order has shifted: fall in with it by position in the list.
      if (open.length % SKIP === 0 && previous.length === count) cursor = index + 1;
    }
  }
  return open;
}

/** Takes the thing that is nearest to an item out of `things`. */
function takeNearest(items: Float32Array, index: number, things: Thing[], sameLook: boolean): Thing | undefined {
  const at = index * STRIDE;
  const size = (items[at + WIDTH] as number) + (items[at + HEIGHT] as number) + 1;
  let best = -1;
  let bestPx = Infinity;
  for (let candidate = 0; candidate < Math.min(things.length, SEARCH); candidate++) {
    const thing = things[candidate] as Thing;
    const offPx = Math.abs((items[at + X] as number) - thing.x) + Math.abs((items[at + Y] as number) - thing.y);
    if (offPx >= bestPx || offPx > NEAR_PX + 2 * (Math.abs(thing.dx) + Math.abs(thing.dy))) continue;
    const growth = size / (thing.width + thing.height + 1);
    if (!sameLook && (growth < 0.6 || growth > 1.6)) continue;
    best = candidate;
    bestPx = offPx;
  }
  return best < 0 ? undefined : things.splice(best, 1)[0];
}

const isUnclaimed = (thing: Thing): boolean => !thing.claimed;
const lookOfThing = (thing: Thing): number => thing.look;

function matchByPlace(previous: Thing[], { items }: Picture, matches: Matches, indexes: number[]): void {
  const lookAt = (index: number): number => items[index * STRIDE + LOOK] as number;
  function staysOpen(index: number, things: Thing[] | undefined, sameLook: boolean): boolean {
    const thing = things && takeNearest(items, index, things, sameLook);
    if (thing) claim(matches, index, thing);
    return !thing;
  }

  const unclaimed = previous.filter(isUnclaimed);
  let byLook = Map.groupBy(unclaimed, lookOfThing);
  let open = indexes.filter((index) => staysOpen(index, byLook.get(lookAt(index)), true));
  if (open.length === 0) return;
  // A sprite that changed its frame or its colour.
  const others = unclaimed.filter(isUnclaimed);
  open = open.filter((index) => staysOpen(index, others, false));
  // A leap: as many of a look went missing as appeared.
  byLook = Map.groupBy(others, lookOfThing);
  for (const [look, leapt] of Map.groupBy(open, lookAt)) {
    const things = byLook.get(look);
    if (things?.length === leapt.length)
      leapt.forEach((index, order) => void claim(matches, index, things[order] as Thing));
  }
}

/** Fills `matches` with the thing of the previous picture that each item is, if any. */
export function match(previous: Thing[], picture: Picture, matches: Matches): void {
  if (matches.length > picture.count) matches.length = picture.count;
  if (picture.keys) matchByKey(previous, picture.keys, matches);
  const open = matchInOrder(previous, picture, matches);
  if (open.length > 0 && picture.count - open.length < previous.length) matchByPlace(previous, picture, matches, open);
}
