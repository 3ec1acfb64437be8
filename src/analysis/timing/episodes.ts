import { ACTION, type Entity, type Sample } from '../../model/recordings/timed-play.ts';
import { groupBy } from '../group-by.ts';
import { median, stepsOf } from '../statistics.ts';
import { type Axis, valuesOn } from './reading.ts';

/** A movement one way, from a rest, a turn or a birth to the next: a tween, a hop, a fall. */
export interface Episode {
  look: string;
  /** The pieces of a board differ in look, and a move seldom sets the same one going twice. They have one size. */
  family: string;
  /** Signed. */
  px: number;
  /** From 0, upwards. */
  curve: number[];
  /** The end of the sample cut it short, so it might have gone any way. */
  isCut: boolean;
}

const MIN_PX = 16;
const MIN_CELLS = 3;
/** By then an engine that smooths dt has caught up with the rate. */
const SETTLED_CELL = 9;
/** A step of more than this share of the way is a leap. */
const LEAP_SHARE = 0.6;
/** Two episodes are the same movement if their lengths are within this share of each other. */
const SAME_SHARE = 0.12;
const STILL_PX = 0.05;
/** A fall from rest is this far down at half of its time, where an even movement is at 0.5. */
const FALLEN_SHARE = { least: 0.15, most: 0.35 };
const MIN_FALL_PX = 4 * MIN_PX;

function episodesIn({ look, from, width, height }: Entity, values: number[]): Episode[] {
  const family = `any ${Math.round(width)}x${Math.round(height)} piece`;
  const ways = stepsOf(values).map((step) => (Math.abs(step) < STILL_PX ? 0 : Math.sign(step)));
  // A game that takes 30 steps a second stands still in some cells.
  const bridged = ways.map((way, at) => (way === 0 && ways[at - 1] === ways[at + 1] ? (ways[at - 1] ?? 0) : way));
  const starts = bridged.flatMap((way, at) => (way === bridged[at - 1] ? [] : at));
  return starts.flatMap((start, order) => {
    const part = values.slice(start, (starts[order + 1] ?? bridged.length) + 1);
    const curve = part.map((value) => Math.abs(value - (part[0] as number)));
    const px = curve.at(-1) as number;
    const isCut = from + start + part.length > ACTION.restCells + ACTION.watchedCells;
    const isMovement = px >= MIN_PX && part.length > MIN_CELLS && Math.max(...stepsOf(curve)) < LEAP_SHARE * px;
    const isSettled = from + start >= SETTLED_CELL;
    return isSettled && isMovement ? [{ look, family, px: px * (bridged[start] as number), curve, isCut }] : [];
  });
}

const episodesOn = ({ entities }: Sample, axis: Axis): Episode[] =>
  entities.flatMap((entity) => episodesIn(entity, valuesOn(entity, axis)));

/** The deepest fall from rest in a sample, up to its impact. */
export function deepestFall(sample: Sample): Episode | undefined {
  const falls = episodesOn(sample, 'y').flatMap((episode) => {
    const steps = stepsOf(episode.curve);
    const curve = episode.curve.slice(0, steps.indexOf(Math.max(...steps)) + 2);
    const px = Math.sign(episode.px) * (curve.at(-1) as number);
    const share = median(curve) / px;
    const isFall = px >= MIN_FALL_PX && share > FALLEN_SHARE.least && share < FALLEN_SHARE.most;
    return isFall ? [{ ...episode, family: 'any falling piece', px, curve }] : [];
  });
  return falls.sort((a, b) => b.px - a.px)[0];
}

/** For each look, a movement of one length that it made in the first sample, and it or its like in the second. */
export function sameEpisodes(samples: Sample[], axis: Axis): [Episode, Episode][] {
  const [firsts = [], seconds = []] = samples.map((sample) => episodesOn(sample, axis).filter(({ isCut }) => !isCut));
  const unlikeness = ([first, second]: [Episode, Episode]): number =>
    Math.abs(first.px - second.px) / Math.abs(first.px + second.px);
  const pairs = firsts
    .flatMap((first) =>
      seconds
        .filter(({ look, family }) => look === first.look || family === first.family)
        .map((second): [Episode, Episode] => [first, second]),
    )
    .filter((pair) => unlikeness(pair) < SAME_SHARE / 2)
    .sort((a, b) => Number(a[0].look !== a[1].look) - Number(b[0].look !== b[1].look) || unlikeness(a) - unlikeness(b));
  return [...groupBy(pairs, ([{ look }]) => look).values()].map(([closest]) => closest);
}
