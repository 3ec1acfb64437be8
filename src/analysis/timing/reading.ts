import type { Entity, Pair, Sample } from '../../model/recordings/timed-play.ts';
import type { Gauge } from '../../model/track.ts';
import { TURN_RADIUS_PX } from '../path.ts';

export type Axis = 'x' | 'y' | 'turn';
export type Quantity = Axis | Gauge['kind'] | Sample['events'][number]['kind'];

/**
 * How a quantity is measured. In a window: the `speed` of what changes steadily, the `acceleration` of what falls, and
 * the `amount` of what comes in hops. After an action: its `reach`, its `briskness` (how fast it gets there, or back)
 * and the `count` of what it makes.
 */
export type Measure = 'speed' | 'acceleration' | 'amount' | 'reach' | 'briskness' | 'count';

/** What a signal is of. */
export interface Subject {
  look: string;
  /** One entity among several of its look. Without it, all of them. */
  id?: string;
  quantity: Quantity;
  measure: Measure;
  action?: string;
}

/** A signal in the two parts of one pair. */
export interface Reading extends Subject, Pair {
  reference: number;
  other: number;
  /** What it is compared with besides its own look, where that is not just the same shape in other colours. */
  family?: string;
  /** The values behind the two, to be shown. */
  curves?: [reference: number[], other: number[]];
}

/** A measurement of a pair's first and second part. */
export function readingOf(
  subject: Subject,
  { referenceHz, rateHz, isFirst }: Pair,
  values: number[],
  curves?: number[][],
): Reading {
  const [reference, other] = isFirst ? [1, 0] : [0, 1];
  return {
    ...subject,
    referenceHz,
    rateHz,
    isFirst,
    reference: values[reference] as number,
    other: values[other] as number,
    curves: curves && [curves[reference] as number[], curves[other] as number[]],
  };
}

/** In pixels, also for a turn. */
export const valuesOn = ({ xs, ys, angles }: Entity, axis: Axis): number[] =>
  axis === 'x' ? xs : axis === 'y' ? ys : angles.map((angle) => angle * TURN_RADIUS_PX);

export const AXES: Axis[] = ['x', 'y', 'turn'];

export const isAxis = (quantity: Quantity): quantity is Axis => (AXES as Quantity[]).includes(quantity);
