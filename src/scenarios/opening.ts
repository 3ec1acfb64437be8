import type { Sample } from '../model/recordings/timed-play.ts';
import type { Scenario } from './scenario.ts';
import { sit } from './sitting.ts';
import { steadyTurn } from './timed-play/turns.ts';

/** Later, a hair's breadth decides who hits what, and two loads that are both right part ways. */
const STRETCHES = 2;
const SEED = 11;

/** The first moments of play at the reference rate, which a patch must leave as they are. */
export const recordOpening: Scenario<'opening'> = async (studio) => {
  const samples: Sample[] = [];
  const turns = Array.from({ length: STRETCHES }, () => steadyTurn(samples, studio.settings.rates[0] as number));
  if ((await studio.need('gameplay')).state === 'playing') await sit(studio, turns.values(), { seed: SEED });
  return samples;
};
