import { findWanted, followThrough, type Wanted } from '../../analysis/outlines.ts';
import type { Assessed } from '../../analysis/timing/assess.ts';
import type { Session } from '../../browser/session.ts';
import type { DrawnEntity } from '../../model/calls/scene.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Film } from '../../model/recordings/pictures.ts';
import type { Script } from '../../model/step.ts';
import { type Cue, cuesOf, follow } from '../../play/script.ts';
import { STRETCH_MS, Switcher } from '../../play/switcher.ts';
import type { GatherContext } from '../gatherer.ts';
import { drawnIn, inputFor, PAINT_MS, wantedFor } from './subject.ts';

const DURATION_MS = 1200;
const WIDTH_PX = 480;
/** Real time for one lane's pictures. Software rendering leaves a heavy game the fewest. */
const PICTURES = { budgetMs: 1200, fewest: 3, most: 16 };
const LEAD_IN = { glanceMs: 100, stretches: 6 };
/** An entity that has rested for longer is not on its way. */
const MOVING_MS = 100;
const SEED = 11;

/** Plays at the reference rate until the entity is on its way, which is the same moment in every lane. */
async function leadIn(switcher: Switcher, wanted: Wanted): Promise<void> {
  const { session, referenceHz } = switcher;
  await switcher.play([], LEAD_IN.glanceMs, referenceHz);
  for (let count = 0; count < LEAD_IN.stretches && switcher.isInPlay; count++) {
    const [entity] = findWanted(await drawnIn(session), session.viewport, wanted);
    if (entity?.restMs !== undefined && entity.restMs < MOVING_MS) return;
    await switcher.play(switcher.nextScript(), STRETCH_MS, referenceHz);
  }
}

async function shootLane(session: Session, rateHz: number, script: Script, timesMs: number[], wanted: Wanted) {
  const pictures: string[] = [];
  const sightings: DrawnEntity[][] = [];
  async function shoot(paintMs: number): Promise<void> {
    pictures.push(await session.picture(paintMs, WIDTH_PX, 'jpeg'));
    sightings.push(await drawnIn(session));
  }
  // The first picture is from before the change of rate, so the lanes begin alike.
  await shoot(PAINT_MS);
  await session.call('setRate', rateHz, 1);
  const shots = timesMs.slice(1).flatMap((atMs): Cue[] => [
    { atMs: atMs - PAINT_MS, act: () => session.call('setPaint', true) },
    { atMs, act: () => shoot(0) },
  ]);
  await follow(session, [...shots, ...cuesOf(session, script, DURATION_MS)], DURATION_MS);
  return { rateHz, pictures, boxes: followThrough(sightings, session.viewport, wanted) };
}

/** Pictures of the moments in which a signal differs, on each of these displays. The first is the reference. */
export async function film(
  context: GatherContext,
  gameplay: Gameplay,
  ratesHz: number[],
  signal: Assessed,
): Promise<Film> {
  const affordable = Math.floor(PICTURES.budgetMs / gameplay.screenshotMs);
  const count = Math.max(PICTURES.fewest, Math.min(PICTURES.most, affordable));
  const timesMs = Array.from({ length: count }, (_, order) => Math.round((order * DURATION_MS) / (count - 1)));
  const { input, script } = inputFor(signal, gameplay, DURATION_MS);
  // Entities have other ids in another load.
  const wanted = { ...wantedFor(signal, gameplay), ids: [] };
  const movesByItself = !signal.action && signal.role !== 'player' && ['x', 'y', 'spawn'].includes(signal.quantity);
  const lanes = ratesHz.map((rateHz) =>
    context.play({}, async (session) => {
      const switcher = await Switcher.begin(session, gameplay, ratesHz[0] as number, SEED);
      if (movesByItself && !signal.isNamed) await leadIn(switcher, wanted);
      return shootLane(session, rateHz, script, timesMs, wanted);
    }),
  );
  return { input, timesMs, viewport: context.settings.viewport, lanes: await Promise.all(lanes) };
}
