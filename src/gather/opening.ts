import { sampleOf } from '../analysis/timing/sample.ts';
import { WINDOW } from '../model/recordings/timed-play.ts';
import { drive } from '../play/script.ts';
import type { Gatherer } from './gatherer.ts';

/** About two seconds. Later, a hair's breadth decides who hits what, and two loads that are both right part ways. */
const CELLS = 40;

/** The first moments of play at the reference rate, which a patch must leave as they are. */
export const recordOpening: Gatherer<'opening'> = async (context) => {
  const { state, controls } = await context.need('gameplay');
  if (state !== 'playing') return [];
  const motion = await context.play({}, (session) =>
    session.watch(() => drive(session, controls, CELLS * WINDOW.cellMs)),
  );
  return [sampleOf(motion, WINDOW.cellMs, CELLS)];
};
