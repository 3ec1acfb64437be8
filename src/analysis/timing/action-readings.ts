import { ACTION, type ActionPair, type Sample } from '../../model/recordings/timed-play.ts';
import { groupBy } from '../group-by.ts';
import { spanOf } from '../path.ts';
import { deepestFall, sameEpisodes } from './episodes.ts';
import { launchesIn } from './launches.ts';
import { AXES, type Axis, type Reading, readingOf, valuesOn } from './reading.ts';

const MIN_REACH_PX = 16;
/** Rest is moving by less than this share of the reach in this many cells. */
const REST = { share: 0.04, cells: 5 };
/** An answer begins within this many cells, a drag's end included. */
const ANSWER_CELLS = 25;
/** A response is timed from where it passes this share of its reach to where it is as near its end. */
const EDGE_SHARE = 0.12;
/** A fixed step shows up to one 60 Hz frame late. */
const GRAIN_MS = 17;
const FAR_APART_MS = 5 * GRAIN_MS;
/** What is over sooner than this is a leap. */
const MIN_TIMED_MS = 35;

/** How an entity answered an action on one axis. */
interface Response {
  reachPx: number;
  durationMs: number;
  /** It turned back, as a jump does. */
  returns: boolean;
  /** It had come to rest, or turned back, by the end of the sample. */
  isOver: boolean;
  curve: number[];
}

/** When a curve first passes a level after `from`, in cells. */
function crossingOf(curve: number[], level: number, from = 0): number | undefined {
  const at = curve.findIndex((value, line) => line > from && value >= level !== (curve[from] as number) >= level);
  const [before = 0, after = 0] = curve.slice(at - 1, at + 1);
  return at < 0 ? undefined : at - 1 + (level - before) / (after - before);
}

function responseOf(values: number[]): Response | undefined {
  const start = values[ACTION.restCells] ?? 0;
  const way = Math.sign(
    (values.find((value, line) => line > ACTION.restCells && Math.abs(value - start) >= MIN_REACH_PX) ?? start) - start,
  );
  const curve = values.slice(ACTION.restCells).map((value) => way * (value - start));
  let reachPx = 0;
  // Only the first jump counts, where a held key makes several.
  const turned = curve.findIndex((value) => {
    reachPx = Math.max(reachPx, value);
    return reachPx >= MIN_REACH_PX && value < reachPx / 2;
  });
  const rests = (part: number[]): boolean => spanOf(part) <= REST.share * reachPx;
  const began = crossingOf(curve, EDGE_SHARE * reachPx) ?? Infinity;
  if (way === 0 || began > ANSWER_CELLS || !rests(values.slice(ACTION.restCells - REST.cells, ACTION.restCells + 1)))
    return undefined;
  const ended = turned < 0 ? crossingOf(curve, (1 - EDGE_SHARE) * reachPx) : crossingOf(curve, reachPx / 2, turned - 1);
  const durationMs = Math.max(GRAIN_MS, ((ended ?? began) - began) * ACTION.cellMs);
  return { reachPx, durationMs, returns: turned >= 0, isOver: turned >= 0 || rests(curve.slice(-REST.cells)), curve };
}

/** Of each look, the entity that went furthest. */
function responsesOn({ entities }: Sample, axis: Axis): Map<string, Response> {
  const responses = entities
    .filter(({ from }) => from === 0)
    .flatMap((entity) => {
      const response = responseOf(valuesOn(entity, axis));
      return response ? [[entity.look, response] as const] : [];
    });
  return new Map(responses.sort(([, a], [, b]) => a.reachPx - b.reachPx));
}

/** The two durations, brought nearer by as much as frames can put them apart. Those that are far apart need no such care. */
function withoutGrain([first = 0, second = 0]: number[]): number[] {
  const gapMs = Math.abs(second - first);
  const grainMs = Math.max(0, Math.min(gapMs, GRAIN_MS, (FAR_APART_MS - gapMs) / 2));
  const shiftMs = (Math.sign(second - first) * grainMs) / 2;
  return [first + shiftMs, second - shiftMs];
}

function countReadings(pair: ActionPair, samples: Sample[]): Reading[] {
  const spawns = samples.flatMap(({ events }, part) =>
    events
      .filter(({ kind }) => kind === 'spawn')
      .map(({ look, cells }) => ({
        look,
        part,
        count: new Set(cells.filter((cell) => cell >= ACTION.restCells)).size,
      })),
  );
  return [...groupBy(spawns, ({ look }) => look)].flatMap(([look, own]) => {
    const counts = [0, 1].map((part) => own.find((spawn) => spawn.part === part)?.count ?? 0);
    const subject = { look, quantity: 'spawn', measure: 'count', action: pair.action } as const;
    return counts.includes(0) ? [] : [readingOf(subject, pair, counts)];
  });
}

/** How long a movement took between the edges of its first `px`. */
function durationOf(curve: number[], px = curve.at(-1) as number): number {
  const [began = 0, ended = 0] = [EDGE_SHARE, 1 - EDGE_SHARE].map((share) => crossingOf(curve, share * px));
  return Math.max(GRAIN_MS, (ended - began) * ACTION.cellMs);
}

/** What gave no answer from rest may still have made the same movement both times. */
function episodeReadings(pair: ActionPair, samples: Sample[], answered: Reading[]): Reading[] {
  return AXES.flatMap((axis) =>
    sameEpisodes(samples, axis)
      .filter(([{ look }]) => !answered.some((reading) => reading.look === look && reading.quantity === axis))
      .map((episodes) => {
        const durationsMs = withoutGrain(episodes.map(({ curve }) => durationOf(curve)));
        const subject = { look: episodes[0].look, quantity: axis, measure: 'briskness', action: pair.action } as const;
        const briskness = episodes.map(({ px }, part) => Math.abs(px) / (durationsMs[part] as number));
        const curves = episodes.map(({ curve }) => curve);
        return { ...readingOf(subject, pair, briskness, curves), family: episodes[0].family };
      }),
  );
}

/** Pieces that fall onto a pile differ in look and go less far each time, but any two falls begin alike. */
function fallReadings(pair: ActionPair, samples: Sample[], answered: Reading[]): Reading[] {
  const [first, second] = samples.map(deepestFall);
  if (!first || !second) return [];
  if (answered.some(({ look, quantity }) => quantity === 'y' && look === first.look)) return [];
  const px = Math.min(first.px, second.px);
  const curves = [first.curve, second.curve];
  const accelerations = withoutGrain(curves.map((curve) => durationOf(curve, px))).map((ms) => px / ms ** 2);
  const subject = { look: first.look, quantity: 'y', measure: 'acceleration', action: pair.action } as const;
  return [{ ...readingOf(subject, pair, accelerations, curves), family: first.family }];
}

function launchReadings(pair: ActionPair, samples: Sample[], answered: Reading[]): Reading[] {
  const [firsts = [], seconds] = samples.map(launchesIn);
  return [...firsts].flatMap(([look, first]) => {
    const second = seconds?.get(look);
    if (!second || answered.some((reading) => reading.look === look)) return [];
    const subject = { look, quantity: first.axis, measure: 'briskness', action: pair.action } as const;
    return [readingOf(subject, pair, [first.pxPerCell, second.pxPerCell])];
  });
}

/** Every answer that came both times that an action was made. */
export function actionReadings(samples: Sample[], pair: ActionPair): Reading[] {
  const moves = AXES.flatMap((axis) => {
    const [firsts = new Map<string, Response>(), seconds] = samples.map((sample) => responsesOn(sample, axis));
    return [...firsts].flatMap(([look, first]) => {
      const second = seconds?.get(look);
      if (!second) return [];
      const read = (measure: 'reach' | 'briskness', values: number[]): Reading =>
        readingOf({ look, quantity: axis, measure, action: pair.action }, pair, values, [first.curve, second.curve]);
      const durationsMs = withoutGrain([first.durationMs, second.durationMs]);
      // A wall may end a walk, and changes its time but not its speed.
      const briskness = [first, second].map(
        ({ reachPx }, part) => (first.returns ? 1000 : reachPx) / (durationsMs[part] as number),
      );
      const isTimed = Math.min(first.durationMs, second.durationMs) > MIN_TIMED_MS;
      return first.returns === second.returns
        ? [
            ...(first.isOver && second.isOver ? [read('reach', [first.reachPx, second.reachPx])] : []),
            ...(isTimed ? [read('briskness', briskness)] : []),
          ]
        : [];
    });
  });
  const answered = [...moves, ...episodeReadings(pair, samples, moves)];
  return [
    ...answered,
    ...fallReadings(pair, samples, answered),
    ...launchReadings(pair, samples, answered),
    ...countReadings(pair, samples),
  ];
}
