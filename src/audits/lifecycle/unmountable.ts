import { MIN_SAMPLES } from '../../analysis/growth.ts';
import type { MountSearch, Transition } from '../../model/recordings/mount-search.ts';
import type { Cycles } from '../../model/recordings/mounts.ts';
import type { Settings } from '../../model/settings.ts';
import { formatSteps } from '../../model/step-text.ts';
import type { Judgement } from '../audit.ts';

const EXAMPLE = '--mount "click #play" --unmount "click #back"';

const OBSTACLES: Record<NonNullable<MountSearch['obstacle']>, Judgement> = {
  'one-game': {
    verdict: 'skipped',
    summary: `The page holds one game for its whole life, which \`memory\` covers. If it can be left, pass ${EXAMPLE}.`,
  },
  replaced: {
    verdict: 'skipped',
    summary: `Going in or out loads another page, which frees everything; \`memory\` covers play. For a way within the page, pass ${EXAMPLE}.`,
  },
  'no-way-out': {
    verdict: 'inconclusive',
    summary: 'No way out of the game was found. Pass one, as in --unmount "click #back".',
  },
  'still-mounted': {
    verdict: 'inconclusive',
    summary: 'After the unmount steps the game was still on show and nothing had stopped. Check --unmount.',
  },
  'no-way-in': {
    verdict: 'inconclusive',
    summary: 'No way back into the game was found. Pass one, as in --mount "click #play".',
  },
};

/** The judgement when there were no cycles. Mount steps without any led to another document. */
export const unmountable = ({ obstacle }: MountSearch): Judgement => OBSTACLES[obstacle ?? 'replaced'];

const breakText = ({ cycle, reason }: NonNullable<Cycles['broke']>): string =>
  `Cycle ${cycle} could not be completed. ${reason}`;

/** Why the cycles that would have explained a heap's growth were not played. */
export function unexplained({ broke }: Cycles, grown = ''): string {
  const seen = grown ? `The heap grew by ${grown}` : 'The heap grew in most cycles';
  return broke
    ? `${seen}. ${breakText(broke)}`
    : `${seen}, and time ran out before the cause was found. Raise --timeout.`;
}

/** Why the cycles cannot show that a game is sound, when they cannot. */
export function shortfall({ visits, upkeep: memory, broke }: Cycles, { cycles }: Settings): string | undefined {
  const done = memory.heap.script.length;
  if (broke && done < cycles) return breakText(broke);
  if (done < MIN_SAMPLES) {
    return done < cycles
      ? `Only ${done} of ${cycles} cycles fitted in the time limit. Raise --timeout, or shorten --play.`
      : `Growth cannot be told from ${done} cycles. Pass --cycles ${MIN_SAMPLES} or more.`;
  }
  return visits.some(({ alive }) => alive)
    ? undefined
    : 'Mounting drew nothing and started nothing. Check that --mount, or the mount hook, opens the game.';
}

export function transitionText(transition: Transition): string {
  if (transition === 'hook') return 'window.loopAudit';
  return transition === 'back' ? "the browser's Back button" : formatSteps(transition);
}
