import { travellers } from '../../analysis/path.ts';
import type { Viewport } from '../../model/settings.ts';
import type { Step } from '../../model/step.ts';
import { movesOn, SETTLE_MS } from './moves.ts';
import { wait } from './trials.ts';
import type { Entry, Sighting, Visit } from './visit.ts';

const SERVE_MS = 100;
const MAX_SERVES = 5;
const hold = (...keys: string[]): Step => ({ kind: 'hold', keys, durationMs: 300 });
/** A tutorial ends once its keys have been used, each alone and two together. */
const LESSON = [
  ...['ArrowUp', 'ArrowLeft', 'ArrowRight', 'ArrowDown'].map((key) => hold(key)),
  hold('ArrowUp', 'ArrowLeft'),
  wait(1500),
];

export const serving = (steps: Step[]): Entry => ({
  steps: [...steps, wait(SERVE_MS)],
  durationMs: SERVE_MS,
  changed: true,
});

/** A paddle may move while the ball waits. Looks for the move after which something travels by itself. */
export async function serve(visit: Visit, { log, lead }: Sighting, viewport: Viewport): Promise<Sighting | undefined> {
  const isUnderWay = (): boolean =>
    travellers(visit.scene.motion).some(
      (track) => lead?.control.kind === 'pointer' || track.look !== lead?.control.look,
    );
  const opening = travellers(visit.scene.motion).filter(
    ({ look, timesMs }) => look !== lead?.control.look && (timesMs[0] as number) < 100,
  );
  if (opening.length > 0 || lead?.control.kind === 'tap') return undefined;
  await visit.do([wait(SETTLE_MS)]);
  await visit.do([wait(SETTLE_MS)]);
  if (isUnderWay()) return undefined;
  const moves = movesOn(visit.scene, viewport).slice(0, MAX_SERVES);
  for (const steps of [...moves.map((move) => move.steps), ...(lead?.control.kind === 'hold' ? [LESSON] : [])]) {
    await visit.do([...steps, wait(SETTLE_MS)]);
    if (!isUnderWay()) continue;
    await visit.do([wait(SETTLE_MS)]);
    if (isUnderWay()) return { lead, log: [...log, serving(steps)] };
  }
  return undefined;
}
