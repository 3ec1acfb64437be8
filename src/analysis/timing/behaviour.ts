import { memoize } from '../../model/memoize.ts';
import type { Entity, Pairs, Sample } from '../../model/recordings/timed-play.ts';
import { groupBy } from '../group-by.ts';
import { median, quantile, stepsOf, sum } from '../statistics.ts';
import { type Axis, valuesOn } from './reading.ts';

/** What the entities of a signal did through a whole load. */
export interface Behaviour {
  sizePx: number;
  /** Its longer side over its shorter. */
  elongation: number;
  ageMs: number;
  /** How many there usually are at once. */
  crowd: number;
  layer: number;
  isFromHook: boolean;
  /** How far it usually goes on an axis before it turns back. */
  runOn(axis: Axis): number;
  /** The share of held directions that it went with on an axis, or of those that point one `way`. Going against counts as negative. */
  obedienceOn(axis: Axis, way?: number): number;
}

interface Sighting {
  entity: Entity;
  sample: Sample;
  heading?: { x: number; y: number };
}

/** A turning back by less than this is rounding. */
const JITTER_PX = 0.3;

function runsOf(steps: number[]): number[] {
  const runs = [0];
  for (const step of steps) {
    const last = runs.at(-1) as number;
    if (step * last < 0 && Math.abs(step) > JITTER_PX) runs.push(step);
    else runs[runs.length - 1] = last + step;
  }
  return runs.map(Math.abs).filter(Boolean);
}

function obedienceOf(sightings: Sighting[], axis: Axis, only?: number): number {
  const answers = sightings.flatMap(({ entity, heading }) => {
    const way = heading?.[axis === 'y' ? 'y' : 'x'];
    const values = valuesOn(entity, axis);
    return way && way === (only ?? way) && values.length > 0
      ? [way * Math.sign(sum(stepsOf(values).map(Math.sign)))]
      : [];
  });
  return sum(answers) / (answers.length + 1);
}

/** Returns the way to ask for the behaviour of some looks, or of one entity among them. */
export function behavioursIn({ windows, actions }: Pairs): (looks: string[], id?: string) => Behaviour | undefined {
  const samples = [
    ...windows,
    ...actions.flatMap((pair) => pair.samples.map((sample) => ({ sample, heading: undefined }))),
  ];
  const byLook = groupBy(
    samples.flatMap(({ sample, heading }) => sample.entities.map((entity): Sighting => ({ entity, sample, heading }))),
    ({ entity }) => entity.look,
  );
  const known = new Map<string, Behaviour | undefined>();
  function behaviourOf(looks: string[], id?: string): Behaviour | undefined {
    const all = looks.flatMap((look) => byLook.get(look) ?? []);
    const own = all.filter(({ entity }) => !id || `${entity.id}` === id);
    if (own.length === 0) return undefined;
    const lives = [
      ...groupBy(
        own.map(({ entity }) => entity),
        (entity) => entity.id,
      ).values(),
    ];
    const usual = (read: (entity: Entity) => number, share = 0.5): number =>
      quantile(
        own.map(({ entity }) => read(entity)),
        share,
      );
    const together = [...groupBy(all, ({ sample }) => sample).values()];
    return {
      sizePx: usual(({ width, height }) => Math.max(width, height)),
      elongation: usual(({ width, height }) => Math.max(width, height) / Math.max(1, Math.min(width, height)), 0.9),
      ageMs: usual(({ ageMs }) => ageMs),
      crowd: median(together.map((group) => sum(group.map(({ entity }) => 1 + entity.followers)))),
      layer: usual(({ layer }) => layer),
      isFromHook: own.some(({ entity }) => entity.witness === 'hook'),
      runOn: memoize((axis: Axis) =>
        quantile(
          lives.flatMap((life) => runsOf(life.flatMap((entity) => stepsOf(valuesOn(entity, axis))))),
          0.7,
        ),
      ),
      obedienceOn: (axis, way) => obedienceOf(own, axis, way),
    };
  }
  return (looks, id) => {
    const key = [id, ...looks].join('\n');
    if (!known.has(key)) known.set(key, behaviourOf(looks, id));
    return known.get(key);
  };
}
