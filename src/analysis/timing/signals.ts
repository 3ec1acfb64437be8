import type { ActionPair, Pairs, WindowPair } from '../../model/recordings/timed-play.ts';
import { groupBy } from '../group-by.ts';
import { remembering } from '../remembering.ts';
import { mean, median, stepsOf } from '../statistics.ts';
import { actionReadings } from './action-readings.ts';
import type { Reading, Subject } from './reading.ts';
import { againstScenery } from './scenery.ts';
import { windowReadings } from './window-readings.ts';

/** One visible quantity through a load, with one reading for each pair in which it could be read. */
export interface Signal extends Subject {
  readings: Reading[];
  /** The looks that it stands for. */
  looks: string[];
  /** How many pairs were played before its first reading, or usually between two if that is more. */
  pairsApart: number;
}

/** One entity among others of its look gets signals of its own once it is in this many pairs. */
const MIN_OWN_PAIRS = 5;
/** A game that gives each entity a colour of its own has at least this many looks that differ in nothing else. */
const MIN_FAMILY = 4;

export const keyOf = ({ look, id = '', quantity, measure, action = '' }: Subject): string =>
  [look, id, quantity, measure, action].join('|');

const familyOf = ({ look, family }: Reading): string =>
  family ?? look.replace(/^[^"]+ (box|shape|circle|patch)$/, 'any $1');

/** Entities that move together are one witness, so each pair gives a look one reading. */
function merged(readings: [Reading, ...Reading[]]): Reading {
  const [first] = readings;
  if (first.measure === 'amount')
    return {
      ...first,
      reference: mean(readings.map(({ reference }) => reference)),
      other: mean(readings.map(({ other }) => other)),
    };
  // In the order of play, so that the choice between two does not favour a rate.
  const changeOf = ({ reference, other, isFirst }: Reading): number =>
    isFirst ? reference / other : other / reference;
  return readings.toSorted((a, b) => changeOf(a) - changeOf(b))[readings.length >> 1] as Reading;
}

function signalsBy(byPair: Reading[][], subjectOf: (reading: Reading) => Pick<Subject, 'look' | 'id'>): Signal[] {
  const keyed = (reading: Reading): string => keyOf({ ...reading, ...subjectOf(reading) });
  const readings = byPair.flatMap((own, order) =>
    [...groupBy(own, keyed).values()].map((alike) => ({ ...merged(alike), order })),
  );
  return [...groupBy(readings, keyed).values()].map((own) => {
    const { quantity, measure, action } = own[0];
    return {
      ...subjectOf(own[0]),
      quantity,
      measure,
      action,
      readings: own,
      pairsApart: Math.max(
        own[0].order,
        own.length > MIN_OWN_PAIRS ? median(stepsOf(own.map(({ order }) => order))) : 0,
      ),
      looks: [...new Set(own.map(({ look }) => look))],
    };
  });
}

function signalsAmong(byPair: Reading[][]): Signal[] {
  const ofEntities = signalsBy(byPair, ({ look, id }) => ({ look, id })).filter(
    ({ id, readings }) => id && readings.length >= MIN_OWN_PAIRS,
  );
  const hasCompany = (signal: Signal): boolean =>
    ofEntities.some(({ look, id }) => look === signal.look && id !== signal.id);
  return [
    ...signalsBy(byPair, ({ look }) => ({ look, id: undefined })),
    ...ofEntities.filter(hasCompany),
    ...signalsBy(byPair, (reading) => ({ look: familyOf(reading), id: undefined })).filter(
      ({ looks, readings }) => readings[0]?.family || looks.length >= MIN_FAMILY,
    ),
  ];
}

const onScreen = remembering((pair: WindowPair | ActionPair): Reading[] =>
  'sample' in pair ? windowReadings(pair.sample, pair) : actionReadings(pair.samples, pair),
);

const inWorld = remembering((pair: WindowPair | ActionPair): Reading[] => {
  const samples = ('sample' in pair ? [pair.sample] : pair.samples).flatMap((sample) => againstScenery(sample) ?? []);
  if ('sample' in pair) return samples.flatMap((sample) => windowReadings(sample, pair));
  return samples.length === 2 ? actionReadings(samples, pair) : [];
});

/** All signals, or for speed only those that are measured as `like` is. */
export function signalsOf({ windows, actions }: Pairs, like?: Subject): Signal[] {
  const isLike = ({ quantity, measure, action }: Reading): boolean =>
    !like || (quantity === like.quantity && measure === like.measure && action === like.action);
  return signalsAmong([...windows, ...actions].map((pair) => onScreen(pair).filter(isLike)));
}

/** Against the scenery, in the pairs in which it scrolled. */
export const worldSignalsOf = ({ windows, actions }: Pairs): Signal[] =>
  signalsAmong([...windows, ...actions].map(inWorld));
