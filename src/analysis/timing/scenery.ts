import type { Entity, Sample } from '../../model/recordings/timed-play.ts';
import { groupBy } from '../group-by.ts';
import { spanOf } from '../path.ts';
import { remembering } from '../remembering.ts';
import { median, stepsOf, sum } from '../statistics.ts';

/** What moves in step over this much of the screen is scenery, and not the parts of one figure. */
const SCENERY_PX = 250;
const IN_STEP_PX = 0.5;

function stepOf(values: number[], cell: number): number {
  return values.length > 0 ? (values[cell + 1] ?? Number.NaN) - (values[cell] ?? Number.NaN) : 0;
}

const linesOf = ({ xs, ys, angles }: Entity): number => Math.max(xs.length, ys.length, angles.length);

const breadthOf = (group: Entity[]): number =>
  Math.max(
    ...group.flatMap(({ width, height, spreadPx }) => [width / 2, height / 2, spreadPx]),
    ...(['xs', 'ys'] as const).map((axis) =>
      group.length > 2 ? spanOf(group.flatMap((entity) => entity[axis][0] ?? [])) : 0,
    ),
  );

/** The step that the most scenery made in a cell. */
function scrollIn(entities: Entity[], cell: number): { dx: number; dy: number } {
  const steps = entities
    .filter((entity) => cell >= entity.from && cell + 1 < entity.from + linesOf(entity))
    .map((entity) => ({
      entity,
      dx: stepOf(entity.xs, cell - entity.from),
      dy: stepOf(entity.ys, cell - entity.from),
    }));
  const [widest] = [
    ...groupBy(steps, ({ dx, dy }) => `${Math.round(dx / IN_STEP_PX)} ${Math.round(dy / IN_STEP_PX)}`).values(),
  ]
    .filter((group) => breadthOf(group.map(({ entity }) => entity)) >= SCENERY_PX)
    .map((group) => ({ ...group[0], weight: sum(group.map(({ entity }) => 1 + entity.followers)) }))
    .sort((a, b) => b.weight - a.weight);
  return widest ?? { dx: 0, dy: 0 };
}

const scrollOf = remembering((sample: Sample) => {
  const scroll = { xs: [0], ys: [0] };
  for (let cell = 0; cell < sample.cells; cell++) {
    const { dx, dy } = scrollIn(sample.entities, cell);
    scroll.xs.push((scroll.xs[cell] as number) + dx);
    scroll.ys.push((scroll.ys[cell] as number) + dy);
  }
  return scroll;
});

/** How far the scenery usually goes in a cell, along each axis. */
export function scrollSpeedOf(samples: Sample[]): Record<'x' | 'y', number> {
  const along = (axis: 'xs' | 'ys'): number =>
    median(samples.map((sample) => median(stepsOf(scrollOf(sample)[axis]).map(Math.abs))));
  return { x: along('xs'), y: along('ys') };
}

/** The entities of a sample as they moved in the game's world, and not on the screen. Nothing if the view stood still. */
export const againstScenery = remembering((sample: Sample): Sample | undefined => {
  const scroll = scrollOf(sample);
  if (spanOf(scroll.xs) + spanOf(scroll.ys) === 0) return undefined;
  const entities = sample.entities.map((entity): Entity => {
    const along = (axis: 'xs' | 'ys'): number[] =>
      scroll[axis]
        .slice(entity.from, entity.from + linesOf(entity))
        .map((shift, line) => Math.round(10 * ((entity[axis][line] ?? 0) - shift)) / 10);
    return { ...entity, xs: along('xs'), ys: along('ys'), angles: [] };
  });
  return { ...sample, entities, gauges: [], events: [] };
});
