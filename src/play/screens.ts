import { travellers } from '../analysis/path.ts';
import { remembering } from '../analysis/remembering.ts';
import type { Sight } from '../model/calls/scene.ts';
import { areaOf, type Observation } from './observe.ts';

/** Two looks at one screen share at least this much of their features. */
const SAME_SCREEN = 0.6;
const SAME_PICTURE = 0.4;
const LANDMARKS = 10;
const LANDMARK_CELL_PX = 48;
const DETAIL_CELL_PX = 6;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
const cellOf = ({ x, y }: Sight, cellPx: number): string => `${Math.round(x / cellPx)},${Math.round(y / cellPx)}`;
/** A fade gives a shape another colour in each frame. */
export const featureOf = (look: string): string => `look ${look.replace(/^[^"]+ (box|shape|circle|patch)$/, '$1')}`;
export const maskNumbers = (text: string): string => text.replace(/\d+([.,:]\d+)*/g, '#');

/** What a screen says to the player: its buttons and words. */
export const promptsOf = remembering(
  ({ clickables, drawn, text }: Observation) =>
    new Set([
      ...clickables.map(({ selector, label }) => `button ${maskNumbers(selector ?? label)}`),
      ...drawn
        .flatMap(({ label }) => (label.startsWith('text ') ? wordsOf(label.slice(5)) : []))
        .map((word) => `word ${word}`),
      ...wordsOf(text).map((word) => `word ${word}`),
    ]),
);

/** What tells one screen from another, and stays as it is while the screen animates. */
export const featuresOf = remembering(
  (observation: Observation) =>
    new Set([
      ...observation.drawn.map(({ label }) => featureOf(label)),
      ...promptsOf(observation),
      `address ${observation.url} ${observation.focusInFrame}`,
    ]),
);

const movingOf = remembering(
  ({ motion }: Observation) => new Set(motion.tracks.flatMap(({ look, otherLooks }) => [look, ...otherLooks])),
);

/** Two menus may be drawn with the same looks, and differ only in where their largest things are. */
const landmarksOf = remembering((observation: Observation) =>
  observation.drawn
    .filter(({ label }) => !movingOf(observation).has(label))
    .sort((a, b) => areaOf(b) - areaOf(a))
    .slice(0, LANDMARKS),
);

/** Parts of the game that are at work. One that is new means that something has begun, though the picture may not show it. */
export const activitiesOf = (observation: Observation): string[] => [
  ...promptsOf(observation),
  ...observation.listens.map((type) => `listener ${type}`),
  ...observation.motion.loops.filter(({ calls }) => calls > 2).map(({ stack }) => `loop ${stack}`),
  ...(travellers(observation.motion).length > 0 ? ['travel'] : []),
  ...(observation.locksPointer ? ['pointer lock'] : []),
];

function overlapOf(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((member) => b.has(member)).length;
  return a.size + b.size === 0 ? 1 : shared / (a.size + b.size - shared);
}

/** The share of their features that two observations have in common, or 0 if they are not of one screen. */
export function likenessOf(a: Observation, b: Observation): number {
  const marksOf = (one: Observation, other: Observation): Set<string> =>
    new Set([
      ...featuresOf(one),
      ...landmarksOf(one)
        .filter(({ label }) => !movingOf(other).has(label))
        .map((sight) => `${featureOf(sight.label)} ${cellOf(sight, LANDMARK_CELL_PX)}`),
    ]);
  const [ofA, ofB] = [marksOf(a, b), marksOf(b, a)];
  // The words of a page around a canvas must not outweigh all that the canvas shows.
  const drawnOf = (marks: Set<string>): Set<string> => new Set([...marks].filter((mark) => mark.startsWith('look ')));
  const likeness = overlapOf(ofA, ofB);
  return likeness >= SAME_SCREEN && overlapOf(drawnOf(ofA), drawnOf(ofB)) >= SAME_PICTURE ? likeness : 0;
}

export const isSameScreen = (a: Observation, b: Observation): boolean => likenessOf(a, b) > 0;

/** The lines of text on the page and in canvases. */
export const linesOf = ({ text, written }: Observation): string[] =>
  [...text.split('\n'), ...written].map((line) => line.trim()).filter(Boolean);

/** Where everything is and what each text says, by look. It tells one position in a game from the next. */
export const layoutOf = remembering((observation: Observation) => {
  const layout = new Map<string, string>();
  const add = (key: string, detail: string): unknown => layout.set(key, `${layout.get(key) ?? ''} ${detail}`);
  for (const sight of [...observation.drawn, ...observation.elements]) add(sight.label, cellOf(sight, DETAIL_CELL_PX));
  for (const line of linesOf(observation)) add(`line ${maskNumbers(line)}`, line);
  return layout;
});

/** The looks and texts that are not as they were. */
export function changedBetween(before: Observation, after: Observation): string[] {
  const [was, is] = [layoutOf(before), layoutOf(after)];
  return [...new Set([...was.keys(), ...is.keys()])].filter((key) => was.get(key) !== is.get(key));
}
