import { type Entity, type Pair, type Sample, WINDOW } from '../../model/recordings/timed-play.ts';
import { groupBy } from '../group-by.ts';
import { TRAVEL_PX } from '../path.ts';
import { mean, median, stepsOf, sum } from '../statistics.ts';
import { AXES, type Axis, type Reading, readingOf, type Subject, valuesOn } from './reading.ts';
import { accelerationOf, amountOf, speedOf } from './window-measures.ts';

/** In pixels a cell: slower than this is at rest, a hop is larger than that, a fall gains this much in a window, and a bar is seen to change by this. */
const LEAST_PX = { speed: 0.15, hop: 2, gain: 3, bar: 0.5 };
/** More at once are a burst or a new screen, which is one roll of the dice. */
const MAX_EVENTS_AT_ONCE = 3;
/** On a slow device, the frames over which engines smooth dt take longer. */
const SMOOTHED_FRAMES = 9;
const MOST_SETTLING_CELLS = 6;
/** A step of more than this many times an entity's size is a wrap or a respawn. */
const LONGEST_HOP = 2.5;

/** The timed part of each window, for values that begin at line `from`. */
export function windowsOf(values: number[], rateHz: number, from = 0): number[][] {
  const settlingCells = Math.max(
    WINDOW.settlingCells,
    Math.min(MOST_SETTLING_CELLS, Math.ceil((1000 * SMOOTHED_FRAMES) / rateHz / WINDOW.cellMs)),
  );
  return [0, WINDOW.cells].map((start) =>
    values.slice(Math.max(0, start + settlingCells - from), Math.max(0, start + WINDOW.cells + 1 - from)),
  );
}

const isMeasured = (values: (number | undefined)[]): values is number[] => values.every((value) => value !== undefined);

function entityReadings(entity: Entity, axis: Axis, pair: Pair): Reading[] {
  const values = valuesOn(entity, axis);
  const windows = windowsOf(values, pair.rateHz, entity.from);
  const read = (measure: Subject['measure'], measured: number[]): Reading =>
    readingOf({ look: entity.look, id: `${entity.id}`, quantity: axis, measure }, pair, measured, windows);
  const speeds = windows.map((window) => speedOf(window, LEAST_PX.speed));
  const falls = windows.map((window) => (axis === 'y' ? accelerationOf(window, LEAST_PX.gain) : undefined));
  const amounts = windows.map((window) =>
    amountOf(window, LEAST_PX.hop, LONGEST_HOP * Math.max(entity.width, entity.height, TRAVEL_PX)),
  );
  // How much a short-lived entity moves says more of when it was born.
  const hops = values.length > 2 * WINDOW.cells && !isMeasured(speeds) && sum(amounts) > 0;
  return [
    ...(isMeasured(speeds) ? [read('speed', speeds)] : []),
    ...(isMeasured(falls) && Math.min(...falls) * Math.max(...falls) > 0
      ? [read('acceleration', falls.map(Math.abs))]
      : []),
    ...(hops ? [read('amount', amounts)] : []),
  ];
}

/** Shots are gone before the next window, so those of one window are set against those of the other. */
function passingReadings(alike: [Entity, ...Entity[]], axis: Axis, pair: Pair): Reading[] {
  const speeds = [0, 1].map((part) =>
    alike.flatMap(
      (entity) =>
        speedOf(windowsOf(valuesOn(entity, axis), pair.rateHz, entity.from)[part] ?? [], LEAST_PX.speed) ?? [],
    ),
  );
  return speeds.every(({ length }) => length > 0)
    ? [readingOf({ look: alike[0].look, quantity: axis, measure: 'speed' }, pair, speeds.map(median))]
    : [];
}

function gaugeReadings({ kind, look, id, values }: Sample['gauges'][number], pair: Pair): Reading[] {
  const windows = windowsOf(values, pair.rateHz);
  const speeds = windows.map((window) => speedOf(window));
  const read = (measure: Subject['measure'], measured: number[]): Reading[] =>
    sum(measured) > 0 ? [readingOf({ look, id, quantity: kind, measure }, pair, measured, windows)] : [];
  if (isMeasured(speeds)) return read('speed', speeds);
  // A shader is also told the time of each frame, and random numbers.
  if (kind === 'uniform') return [];
  // A score or a bar may leap by any amount, so its changes are counted.
  const isCounted = kind === 'number' || kind === 'length';
  return read(
    'amount',
    windows.map((window) =>
      isCounted
        ? stepsOf(window).filter((step) => Math.abs(step) > (kind === 'length' ? LEAST_PX.bar : 0)).length
        : amountOf(window),
    ),
  );
}

function eventReadings({ kind, look, cells }: Sample['events'][number], pair: Pair): Reading[] {
  const perCell = Array.from({ length: 2 * WINDOW.cells + 1 }, (_, cell) =>
    Math.min(MAX_EVENTS_AT_ONCE, cells.filter((each) => each === cell).length),
  );
  const perSecond = windowsOf(perCell, pair.rateHz).map((window) => (1000 * mean(window.slice(0, -1))) / WINDOW.cellMs);
  return sum(perSecond) > 0 ? [readingOf({ look, quantity: kind, measure: 'amount' }, pair, perSecond)] : [];
}

/** Every signal that can be read in both windows of a pair. */
export function windowReadings({ entities, gauges, events }: Sample, pair: Pair): Reading[] {
  const ofLooks = [...groupBy(entities, ({ look }) => look).values()].flatMap((alike) =>
    AXES.flatMap((axis) => {
      const readings = alike.flatMap((entity) => entityReadings(entity, axis, pair));
      const isTimed = readings.some(({ measure }) => measure === 'speed');
      return isTimed || alike.length === 1 ? readings : [...readings, ...passingReadings(alike, axis, pair)];
    }),
  );
  return [
    ...ofLooks,
    ...gauges.flatMap((gauge) => gaugeReadings(gauge, pair)),
    ...events.flatMap((event) => eventReadings(event, pair)),
  ];
}
