import type { Session } from '../browser/session.ts';
import type { Stretch } from '../model/recordings/rehearsal.ts';
import { perform, tryStep } from './script.ts';

async function repeat(session: Session, { steps, script, fromMs, toMs }: Stretch): Promise<void> {
  if (script) return perform(session, script, toMs - fromMs);
  for (const step of steps) await tryStep(session, step);
}

/**
 * Does again what the player did in another load. With the same clock and random numbers, the game does the same too.
 * `measure` is given each stretch of play to play, and none of what lies between.
 */
export async function replay<T>(
  session: Session,
  stretches: Stretch[],
  measure?: (play: () => Promise<void>, stretch: Stretch) => Promise<T>,
): Promise<T[]> {
  const measured: T[] = [];
  for (const stretch of stretches) {
    const play = (): Promise<void> => repeat(session, stretch);
    if (measure && stretch.state === 'playing' && stretch.script) measured.push(await measure(play, stretch));
    else await play();
  }
  return measured;
}
