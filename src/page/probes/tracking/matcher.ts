import { type DisplayList, DX, DY, HEIGHT, LOOK, MAX_ITEMS, STRIDE, WIDTH, X, Y } from './display-list.ts';

/** How far ahead in draw order an entity is looked for: first where it is expected, then among those left over. */
const SKIP = 6;
const SEARCH = 64;
const NEAR_PX = 24;
export const NEW = -1;

/** After `match`: for each item of the display list its index in the last one, or `NEW`. */
export const origins = new Int32Array(MAX_ITEMS);
const claimed = new Uint8Array(MAX_ITEMS);

function claim(index: number, origin: number): void {
  claimed[origin] = 1;
  origins[index] = origin;
}

/** An element is itself, however far it has gone. One that is new may still stand for an old one that was rebuilt. */
function matchByKey(lastKeys: number[], keys: number[]): void {
  const byKey = new Map(lastKeys.map((key, origin) => [key, origin]));
  keys.forEach((key, index) => {
    const origin = byKey.get(key);
    if (origin === undefined) origins[index] = NEW;
    else claim(index, origin);
  });
}

/** Nearly everything is drawn in the same order as before, where it was or where it was heading. Returns the rest. */
function matchInOrder({ items: last, count: lastCount }: DisplayList, { items, count, keys }: DisplayList): number[] {
  const open: number[] = [];
  let cursor = 0;
  for (let index = 0; index < count; index++) {
    if (keys !== undefined && origins[index] !== NEW) {
      cursor++;
      continue;
    }
    const at = index * STRIDE;
    const end = Math.min(lastCount, cursor + SKIP);
    let origin = cursor;
    for (; origin < end; origin++) {
      const was = origin * STRIDE;
      if (last[was + LOOK] !== items[at + LOOK] || claimed[origin] === 1) continue;
      const dx = (items[at + X] as number) - (last[was + X] as number);
      const dy = (items[at + Y] as number) - (last[was + Y] as number);
      if (dx === 0 && dy === 0) break;
      const lastDx = last[was + DX] as number;
      const lastDy = last[was + DY] as number;
      if (Math.abs(dx - lastDx) + Math.abs(dy - lastDy) <= 1.5 + 0.35 * (Math.abs(lastDx) + Math.abs(lastDy))) break;
    }
    if (origin < end) {
      claim(index, origin);
      cursor = origin + 1;
    } else {
      origins[index] = NEW;
      open.push(index);
      // A long run of misses means that the order has shifted: fall in with it by position in the list.
      if (open.length % SKIP === 0 && lastCount === count) cursor = index + 1;
    }
  }
  return open;
}

const sizeOf = (list: DisplayList, index: number): number => list.read(index, WIDTH) + list.read(index, HEIGHT) + 1;

/** Matches an item with the nearest of the `candidates`, which is taken out of them. Returns whether one was near. */
function claimNearest(
  last: DisplayList,
  list: DisplayList,
  index: number,
  candidates: number[],
  bySize: boolean,
): boolean {
  let best = -1;
  let bestPx = Infinity;
  for (let order = 0; order < Math.min(candidates.length, SEARCH); order++) {
    const origin = candidates[order] as number;
    const offPx =
      Math.abs(list.read(index, X) - last.read(origin, X)) + Math.abs(list.read(index, Y) - last.read(origin, Y));
    const stridePx = Math.abs(last.read(origin, DX)) + Math.abs(last.read(origin, DY));
    if (offPx >= bestPx || offPx > NEAR_PX + 2 * stridePx) continue;
    const growth = bySize ? sizeOf(list, index) / sizeOf(last, origin) : 1;
    if (growth < 0.6 || growth > 1.6) continue;
    best = order;
    bestPx = offPx;
  }
  if (best >= 0) claim(index, candidates.splice(best, 1)[0] as number);
  return best >= 0;
}

const isUnclaimed = (origin: number): boolean => claimed[origin] === 0;
const byLook = (list: DisplayList, indexes: number[]): Map<number, number[]> =>
  Map.groupBy(indexes, (index) => list.read(index, LOOK));

function matchByPlace(last: DisplayList, list: DisplayList, missing: number[], indexes: number[]): void {
  let alike = byLook(last, missing);
  let open = indexes.filter(
    (index) => !claimNearest(last, list, index, alike.get(list.read(index, LOOK)) ?? [], false),
  );
  if (open.length === 0) return;
  // A sprite that changed its frame or its colour.
  const others = missing.filter(isUnclaimed);
  open = open.filter((index) => !claimNearest(last, list, index, others, true));
  // A leap: as many of a look went missing as appeared.
  alike = byLook(last, others);
  for (const [look, leapt] of byLook(list, open)) {
    const gone = alike.get(look);
    if (gone?.length === leapt.length) leapt.forEach((index, order) => void claim(index, gone[order] as number));
  }
}

/** Fills `origins`, and returns the indexes of the last display list's entities that are gone. */
export function match(last: DisplayList, list: DisplayList): number[] {
  claimed.fill(0, 0, last.count);
  if (list.keys) matchByKey(last.keys ?? [], list.keys);
  const open = matchInOrder(last, list);
  const missing: number[] = [];
  for (let origin = -1; missing.length < last.count - list.count + open.length; missing.push(origin))
    origin = claimed.indexOf(0, origin + 1);
  if (open.length === 0 || missing.length === 0) return missing;
  matchByPlace(last, list, missing, open);
  return missing.filter(isUnclaimed);
}
