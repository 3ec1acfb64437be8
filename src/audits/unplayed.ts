import type { Gameplay } from '../model/recordings/gameplay.ts';
import type { Judgement } from './audit.ts';

export const NOT_REACHED: Judgement = {
  verdict: 'inconclusive',
  summary: 'Gameplay was not reached. Pass the steps that lead to it, as in --start "click #play; key Space".',
};

/** The judgement of an audit that needs a running game, when there was none. */
export function unplayed({ state }: Gameplay): Judgement | undefined {
  if (state === 'playing') return undefined;
  return state === 'no-loop'
    ? { verdict: 'skipped', summary: 'The game has no loop: it changes only in answer to input.' }
    : NOT_REACHED;
}
