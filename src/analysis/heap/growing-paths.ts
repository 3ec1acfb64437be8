import type { CallFrame } from '../../model/source.ts';
import { sum } from '../statistics.ts';
import type { Inventory } from './inventory.ts';
import type { RetainerPath } from './retainer-path.ts';

/** A place in the heap that holds more after each round. */
export interface GrowingPath {
  className: string;
  contents: string[];
  /** Where those classes are written. */
  constructors: Map<string, CallFrame>;
  bytesPerRound: number;
  /** From the nearest variable, global or browser root down to what piles up. */
  path: Pick<RetainerPath, 'kind' | 'name' | 'at'>[];
  /** A function that can see the variable with which the path begins. */
  near?: CallFrame;
  /** The function nearest to the top of what piles up: whoever wrote it put it there. */
  callback?: CallFrame;
}

const MAX_CONTENTS = 100;
/** A callback deeper than this in what piles up is merely one of its methods. */
const CALLBACK_DEPTH = 2;

/** Enters in each place what it gained and lost. An object that only moved to another path counts for neither. */
function compare(before: Inventory, after: Inventory): void {
  const gone = new Map(before.ids.map((id, index) => [id, index]));
  for (const place of before.places)
    for (let up: RetainerPath | undefined = place; up && !up.old; up = up.parent) up.old = true;
  after.ids.forEach((id, index) => {
    const earlier = gone.get(id);
    gone.delete(id);
    const bytes = (after.sizes[index] ?? 0) - (earlier === undefined ? 0 : (before.sizes[earlier] ?? 0));
    const objects = earlier === undefined && after.whole[index] ? 1 : 0;
    if (bytes || objects) after.places[index]?.add(after.classNames[index] ?? '', objects, bytes);
  });
  for (const index of gone.values()) {
    before.places[index]?.add(
      before.classNames[index] ?? '',
      before.whole[index] ? -1 : 0,
      -(before.sizes[index] ?? 0),
    );
  }
}

const bytesOf = (places: RetainerPath[]): number => sum(places.map(({ bytes }) => bytes));

/** Those that gained more than `minBytes`, most first. */
function classesOf(places: RetainerPath[], minBytes: number): string[] {
  const totals = new Map<string, number>();
  for (const [name, bytes] of places.flatMap(({ bytesByClass }) => [...(bytesByClass ?? [])])) {
    totals.set(name, (totals.get(name) ?? 0) + bytes);
  }
  return [...totals]
    .filter(([name, bytes]) => name && bytes > minBytes)
    .sort((a, b) => b[1] - a[1])
    .map(([name]) => name);
}

function describe(place: RetainerPath, tops: RetainerPath[], all: RetainerPath[], rounds: number): GrowingPath {
  const full = place.path;
  const start = Math.max(
    0,
    full.findLastIndex(({ kind }) => kind === 'variable'),
  );
  const contents = classesOf(all, 0).slice(0, MAX_CONTENTS);
  return {
    // V8 trims the first objects of a class, so a class may gain objects and lose bytes.
    className: classesOf(tops, -Infinity)[0] ?? contents[0] ?? 'Object',
    contents,
    constructors: new Map(all.toReversed().flatMap(({ constructors }) => [...(constructors ?? [])])),
    bytesPerRound: bytesOf(all) / rounds,
    path: full
      .slice(start)
      .filter(({ kind }) => kind !== 'scope')
      .map(({ kind, name, at }) => ({ kind, name, at })),
    near: full.slice(0, start).findLast(({ at }) => at?.url)?.at,
    callback: all.find(({ at, objects, depth }) => at?.url && objects > 0 && depth - place.depth <= CALLBACK_DEPTH)?.at,
  };
}

/** The highest places that gained an object every few rounds, gained as many keys, or swelled by themselves. */
function search(place: RetainerPath, rounds: number, minBytes: number): GrowingPath[] {
  const often = Math.max(2, rounds / 4);
  const children = [...place.children.values()];
  if (place.objects >= often) return [describe(place, [place], place.subtree, rounds)];

  const growingPaths: GrowingPath[] = [];
  if (place.old && place.bytes >= minBytes) growingPaths.push(describe(place, [place], [place], rounds));
  const keys = children.filter(({ kind, old, objects }) => kind === 'property' && !old && objects > 0);
  const isDictionary = place.old && keys.length >= often;
  if (isDictionary) {
    const entries = keys.flatMap(({ subtree }) => subtree);
    const lost = children.filter(({ objects }) => objects < 0).flatMap(({ subtree }) => subtree);
    growingPaths.push(describe(place.child('item', ''), keys, [...entries, ...lost], rounds));
  }
  const taken = new Set(isDictionary ? keys : []);
  return [
    ...growingPaths,
    ...children.filter((child) => !taken.has(child)).flatMap((child) => search(child, rounds, minBytes)),
  ];
}

/** What piled up between two inventories that are `rounds` apart, largest first. Both must share `root`. */
export function findGrowingPaths(
  root: RetainerPath,
  before: Inventory,
  after: Inventory,
  rounds: number,
  minBytes: number,
): GrowingPath[] {
  compare(before, after);
  const growingPaths = search(root, rounds, minBytes * rounds).filter(({ bytesPerRound }) => bytesPerRound >= minBytes);
  // What is replaced in each round may turn up under another path. It then adds nothing to the whole of its
  // classes. Others are left out, or one large thing that was let go would hide a leak.
  const classes = new Set(growingPaths.flatMap(({ contents }) => contents));
  const changes = root.subtree.flatMap(({ bytesByClass }) => [...(bytesByClass ?? [])]);
  const netPerRound = sum(changes.map(([name, bytes]) => (classes.has(name) ? bytes : 0))) / rounds;
  const share = Math.min(1, netPerRound / sum(growingPaths.map(({ bytesPerRound }) => bytesPerRound)));
  return growingPaths
    .map((growing) => ({ ...growing, bytesPerRound: Math.round(growing.bytesPerRound * share) }))
    .filter(({ bytesPerRound }) => bytesPerRound >= minBytes)
    .sort((a, b) => b.bytesPerRound - a.bytesPerRound);
}
