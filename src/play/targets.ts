import { groupBy } from '../analysis/group-by.ts';
import { type Channel, travellers, valueAt } from '../analysis/path.ts';
import { median } from '../analysis/statistics.ts';
import type { Clickable, Sight } from '../model/calls/scene.ts';
import { DRAG_MS } from '../model/devices/mouse.ts';
import type { Point, Step } from '../model/step.ts';
import type { Track } from '../model/track.ts';
import { areaOf, isInView, type Observation, pointAt, pointIn } from './observe.ts';

const MIN_TARGET_PX = 12;
/** From a look at the screen to the press. */
const AIM_MS = 150;
/** This many things of one size are the pieces of a board. */
const MIN_PIECES = 6;
/** Things this close together are one button: its frame, its face and its text. */
const SAME_PLACE_PX = 20;
/** Where buttons most often are, and then the rest of the area. */
const GRID = [
  ...[0.62, 0.75, 0.38, 0.87, 0.25].map((down) => [0.5, down]),
  ...[0.6, 0.8, 0.4, 0.2].flatMap((down) => [0.25, 0.75].map((across) => [across, down])),
  ...[0.92, 0.5, 0.08].flatMap((down) => [0.92, 0.08].map((across) => [across, down])),
] as [number, number][];

export const clickAt = (at: Point): Step => ({ kind: 'click', at });
const drag = (at: Point, to: Point): Step => ({ kind: 'drag', at, to, durationMs: DRAG_MS });

export const clickOn = (observation: Observation, sight: Sight | Clickable): Step => ({
  kind: 'click',
  at: ('selector' in sight && sight.selector) || pointAt(observation, sight),
});

const distanceBetween = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

function apart(sights: Sight[]): Sight[] {
  const kept: Sight[] = [];
  for (const sight of sights)
    if (kept.every((other) => distanceBetween(sight, other) >= SAME_PLACE_PX)) kept.push(sight);
  return kept;
}

/** What is drawn at a size that one could press, topmost first. */
export function pressableThings(observation: Observation): Sight[] {
  const { drawn, area } = observation;
  return drawn
    .filter(({ width, height }) => Math.min(width, height) >= MIN_TARGET_PX)
    .filter((sight) => isInView(observation, sight) && areaOf(sight) < areaOf(area) / 3)
    .reverse();
}

/** Letters that are drawn one by one have no label, but a row of them is a word that may be a button. */
function wordsAmong(sights: Sight[]): Sight[] {
  const words: Sight[][] = [];
  for (const sight of sights) {
    const last = words.at(-1)?.at(-1);
    const follows =
      last && Math.abs(sight.y - last.y) < last.height / 2 && Math.abs(sight.x - last.x) < 2 * last.height;
    if (follows) words.at(-1)?.push(sight);
    else words.push([sight]);
  }
  return words.flatMap((letters) =>
    letters.length >= 2 && letters.length <= 24 ? (letters[letters.length >> 1] as Sight) : [],
  );
}

/** Things in a canvas that may be buttons: those that stay in place, the rarer and wider first. */
export function drawnButtons(observation: Observation): Sight[] {
  const flying = new Set(travellers(observation.motion).map(({ look }) => look));
  const things = pressableThings(observation);
  const byLook = groupBy(things, ({ label }) => label);
  const isRare = ({ label }: Sight): boolean => (byLook.get(label)?.length ?? 0) <= MIN_PIECES;
  const rankOf = (sight: Sight): number =>
    2 * Number(flying.has(sight.label)) + Number(sight.width < 3 * MIN_TARGET_PX);
  const letters = observation.drawn.filter((sight) => sight.width < 6 * MIN_TARGET_PX && isInView(observation, sight));
  const rare = things.filter(isRare).sort((a, b) => rankOf(a) - rankOf(b));
  const firsts = [...byLook.values()].flatMap((alike) => alike.at(-1) ?? []);
  return apart([...rare.filter((sight) => rankOf(sight) === 0), ...wordsAmong(letters).slice(-8), ...rare, ...firsts]);
}

/** The largest set of things of one size, in a canvas or in the page, in an order that spreads over them. */
export function piecesOf(observation: Observation): Sight[] {
  const things = [...pressableThings(observation), ...pressableThings({ ...observation, drawn: observation.elements })];
  const sizeOf = ({ width, height }: Sight): string => `${Math.round(width / 8)}x${Math.round(height / 8)}`;
  const [pieces = []] = [...groupBy(things, sizeOf).values()]
    .filter((alike) => alike.length >= MIN_PIECES)
    .map(apart)
    .sort((a, b) => b.length * areaOf(b[0] as Sight) - a.length * areaOf(a[0] as Sight));
  const GOLDEN = 0.618;
  return pieces
    .map((piece, index) => ({ piece, order: ((index + 1) * GOLDEN) % 1 }))
    .sort((a, b) => a.order - b.order)
    .map(({ piece }) => piece);
}

export const gridClicks = (observation: Observation): Step[] =>
  GRID.map(([across, down]) => clickAt(pointIn(observation, across, down)));

/** Each piece to its neighbour. */
export function pieceDrags(observation: Observation): Step[] {
  const pieces = piecesOf(observation);
  return pieces.slice(0, 12).flatMap((piece, index) => {
    const nearest = pieces.toSorted((a, b) => distanceBetween(a, piece) - distanceBetween(b, piece));
    const neighbour = nearest[1 + (index % 4)];
    return neighbour ? [drag(pointAt(observation, piece), pointAt(observation, neighbour))] : [];
  });
}

/** Back and down, as one draws a sling. */
const pullOn = (observation: Observation, sight: Sight): Step =>
  drag(pointAt(observation, sight), pointAt(observation, { x: sight.x - 90, y: sight.y + 45 }));

/** Each thing of a rare look. */
export const thingDrags = (observation: Observation): Step[] =>
  drawnButtons(observation).map((sight) => pullOn(observation, sight));

/** The things that are furthest from the crowd first, as a shot is from its targets. It may look as they do. */
export function outlierDrags(observation: Observation): Step[] {
  const things = apart(pressableThings(observation));
  const crowd = { x: median(things.map(({ x }) => x)), y: median(things.map(({ y }) => y)) };
  return things
    .sort((a, b) => distanceBetween(b, crowd) - distanceBetween(a, crowd))
    .map((sight) => pullOn(observation, sight));
}

/** Each lone thing towards the middle, as one flicks a ball or moves a card. */
export const thingFlicks = (observation: Observation): Step[] =>
  drawnButtons(observation).map((sight) => drag(pointAt(observation, sight), pointIn(observation, 0.5, 0.45)));

/** Each thing that travels, out of its way. */
export const movingDrags = (observation: Observation): Step[] =>
  movingTargets(observation).map((at) =>
    drag(at, { x: at.x, y: Math.round(1000 * at.y + (at.y < 0.5 ? 300 : -300)) / 1000 }),
  );

/** Across the middle of the area, each way. */
export const areaDrags = (observation: Observation): Extract<Step, { kind: 'drag' }>[] =>
  [
    [0.3, 0.55],
    [0.7, 0.55],
    [0.45, 0.8],
    [0.55, 0.25],
  ].map(([across = 0, down = 0]) => ({
    kind: 'drag',
    at: pointIn(observation, 0.5, 0.52),
    to: pointIn(observation, across, down),
    durationMs: DRAG_MS,
  }));

/** Where the things that travel will be in a moment, the newest first. */
export function movingTargets(observation: Observation): Point[] {
  const { area, motion } = observation;
  const ahead = (track: Track, channel: Channel): number =>
    2 * valueAt(track, channel, motion.durationMs) - valueAt(track, channel, motion.durationMs - AIM_MS);
  return motion.tracks
    .filter(({ width, height }) => Math.min(width, height) >= MIN_TARGET_PX && width < area.width / 2)
    .filter(({ lastSeenMs }) => lastSeenMs > motion.durationMs - 50)
    .map((track) => ({ x: ahead(track, 'xs'), y: ahead(track, 'ys') }))
    .filter(({ x, y }) => Math.abs(x - area.x) < area.width / 2 && Math.abs(y - area.y) < area.height / 2)
    .map((place) => pointAt(observation, place))
    .reverse();
}
