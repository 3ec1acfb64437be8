import { anythingMoved } from '../../analysis/moves.ts';
import type { Session } from '../../browser/session.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import { keyStep, type Step, selectorOf } from '../../model/step.ts';
import { drive } from '../drive.ts';

const LOOK_MS = 250;

const USUAL_WAYS: Step[][] = [
  [{ kind: 'click', at: { x: 0.5, y: 0.5 } }],
  ...['Space', 'Enter', 'Escape', 'KeyP'].map((key) => [keyStep(key)]),
];

/** What a player tries on a game that stands still. */
export const waysToWake = ({ restart }: Gameplay): Step[][] => [...USUAL_WAYS, ...(restart ? [restart] : [])];

export async function movesWhenPlayed(
  session: Session,
  { controls }: Gameplay,
  durationMs = LOOK_MS,
): Promise<boolean> {
  return anythingMoved(await session.watch(() => drive(session, controls, durationMs)));
}

/** Returns the steps after which a game that stood still moves again, if any do. */
export async function wake(session: Session, gameplay: Gameplay): Promise<Step[] | undefined> {
  for (const steps of waysToWake(gameplay)) {
    const [selector] = steps.flatMap((step) => selectorOf(step) ?? []);
    // A game-over screen's button is not there during a pause.
    if (selector && !(await session.call('find', selector)).some(Boolean)) continue;
    await session.perform(steps);
    if (await movesWhenPlayed(session, gameplay)) return steps;
  }
  return undefined;
}
