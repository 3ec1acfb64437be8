import { stepsOf } from '../analysis/statistics.ts';
import type { HeardSound, HeldKey } from '../model/recordings/background.ts';
import type { Fault } from '../model/result.ts';
import { defineAudit, verdictOf } from './audit.ts';
import { seconds } from './stall/wording.ts';
import { notReached } from './unplayed.ts';

/** A player who slides to a halt has lost more than this share of its speed by then, and one who was let go has not. */
const STUCK_SHARE = 0.7;
const RELEASED_SHARE = 0.4;
const MIN_DRIFT_PX_PER_SECOND = 25;

const audibleFault = ({ label, source, heardMs }: HeardSound): Fault => ({
  kind: 'audible-while-hidden',
  level: 'warn',
  message: 'Sound plays while the tab is hidden.',
  measured: `audible ${heardMs.map(seconds).join(', ')} after the tab was hidden`,
  expected: 'silence',
  entity: label,
  source,
  fix: 'On visibilitychange, suspend the AudioContext and pause audio elements while document.hidden is true.',
});

const lostFault = ({ label, source }: Omit<HeardSound, 'heardMs'>): Fault => ({
  kind: 'silent-after-return',
  level: 'warn',
  message: 'Sound stops when the tab is hidden and does not come back with play.',
  measured: 'nothing audible after the return',
  expected: 'the music plays again',
  entity: label,
  source,
  fix: 'On visibilitychange, resume the AudioContext and play the paused audio elements once document.hidden is false.',
});

const stackedFault = ({ label, source }: Omit<HeardSound, 'heardMs'>, counts: number[]): Fault => ({
  kind: 'stacked-sound',
  level: 'warn',
  message: 'Each return to the tab starts the music again, over what is still playing.',
  measured: `${counts.at(-1)} endless sounds after ${counts.length - 1} more returns`,
  expected: 'as many as before',
  entity: label,
  source,
  fix: 'On return, resume the AudioContext and start nothing: a suspended context keeps its sounds. Or stop the old source first.',
});

const isStuck = ({ held, afterReturn, afterRelease }: HeldKey): boolean =>
  afterReturn >= Math.max(STUCK_SHARE * held, MIN_DRIFT_PX_PER_SECOND) &&
  Math.abs(afterRelease) <= RELEASED_SHARE * afterReturn;

const stuckFault = ({ keys, look, afterReturn, listener }: HeldKey): Fault => ({
  kind: 'stuck-key',
  level: 'warn',
  message: `${keys.join('+')} stays down when it is let go in another window, since no keyup arrives.`,
  measured: `drifts at ${Math.round(afterReturn)} px/s with no key held`,
  expected: 'stands still',
  entity: look,
  source: listener,
  fix: "Forget the held keys when the window loses focus: addEventListener('blur', () => held.clear()).",
});

export const background = defineAudit({
  id: 'background',
  question: 'While hidden: silent and idle? On return: no stuck key?',
  needs: ['gameplay', 'background'],
  thresholds: {
    callbacksPerSecond: { value: 20, about: 'More callbacks a second than this, while hidden, are work' },
  },
  judge({ gameplay, background: { hidden } }, thresholds, { catchUp }) {
    if (!hidden) return notReached(gameplay);
    const { sounds, lost, moved, callbacksPerSecond, busiest, key, music } = hidden;
    const faults = [...sounds.map(audibleFault), ...lost.map(lostFault)];
    if (!catchUp && (moved.length > 0 || callbacksPerSecond > thresholds.callbacksPerSecond)) {
      faults.push({
        kind: 'runs-while-hidden',
        level: 'warn',
        message: `The game goes on ${moved.length > 0 ? 'playing' : 'working'} while the tab is hidden.`,
        measured: `${Math.round(callbacksPerSecond)} callbacks a second${moved.length > 0 ? `; moving: ${moved.slice(0, 3).join(', ')}` : ''}`,
        expected: 'a pause',
        source: busiest,
        fix: 'Stop the timer on visibilitychange, or run the loop from requestAnimationFrame, which stops by itself.',
      });
    }
    if (music && stepsOf(music.counts).every((added) => added > 0)) faults.push(stackedFault(music, music.counts));
    if (key && isStuck(key)) faults.push(stuckFault(key));
    return {
      verdict: verdictOf(faults),
      summary: faults[0]?.message ?? `The game is silent and idle while hidden${key ? ', and no key sticks' : ''}.`,
      faults,
      coverage: { controls: key ? [`hold ${key.keys.join('+')}`] : [] },
      metrics: {
        audibleSounds: sounds.length,
        callbacksPerSecond: Math.round(callbacksPerSecond),
        keyTried: key?.keys,
      },
    };
  },
});
