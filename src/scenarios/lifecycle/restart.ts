import type { Session } from '../../browser/session.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import { keyStep, type Step, selectorOf } from '../../model/step.ts';
import { attempt } from '../attempt.ts';
import { isShown } from '../observe.ts';
import { premisesOf } from './premises.ts';
import { click } from './ways.ts';

const AGAIN = /again|restart|retry|replay|new game/i;
/** Enter comes twice, since in mid-game it often pauses. */
const USUAL_KEYS = [keyStep('KeyR'), keyStep('Enter'), keyStep('Enter')];

/**
 * Returns what to call now and then to get from game over back to play. Game over cannot be told from play, so it makes
 * presses that do little in mid-game: a "Play again" button, the press that first started the game, and the usual keys.
 */
export function restarter(session: Session, { restart, start }: Gameplay): () => Promise<void> {
  let presses = restart ?? [...start.filter(({ kind }) => kind === 'key' || kind === 'click').slice(-1), ...USUAL_KEYS];
  let { documents } = session;
  const onceHidden = new Set<string>();

  /** Readies a press, and says whether to make it: a start button that stays on show would mount a second game. */
  async function prepare(step: Step): Promise<boolean> {
    const selector = selectorOf(step);
    if (step.kind === 'key') await session.call('unfocusDoor');
    if (!selector) return true;
    if (await isShown(session, selector)) return onceHidden.has(selector);
    onceHidden.add(selector);
    return false;
  }

  return async () => {
    if (session.documents === documents) {
      const button = (await premisesOf(session)).doors.find(({ text, href }) => AGAIN.test(text) && !href);
      if (button) await attempt(() => session.perform(click(button.selector)));
      else for (const step of presses) if (await prepare(step)) await session.perform([step]);
      // A press that reloads the page would hide all growth.
      if (session.documents !== documents) presses = [];
    }
    // Many games reload the page at game over.
    if (session.documents !== documents) await attempt(() => session.perform(start));
    documents = session.documents;
  };
}
