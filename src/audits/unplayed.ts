import type { Gameplay } from '../model/recordings/gameplay.ts';
import type { Judgement } from './audit.ts';

const PASS_STEPS = 'the steps that lead to it, as in --start "click #play; key Space".';

export const notReached = ({ ranOutOfTime }: Gameplay): Judgement => ({
  verdict: 'inconclusive',
  summary: ranOutOfTime
    ? `Gameplay was not reached in its share of the time limit. Raise --timeout, or pass ${PASS_STEPS}`
    : `Gameplay was not reached. Pass ${PASS_STEPS}`,
});

/** The judgement of an audit that needs a running game, when there was none. */
export function unplayed(gameplay: Gameplay): Judgement | undefined {
  const { state } = gameplay;
  if (state === 'playing') return undefined;
  return state === 'no-loop'
    ? { verdict: 'skipped', summary: 'The game has no loop: it changes only in answer to input.' }
    : notReached(gameplay);
}
