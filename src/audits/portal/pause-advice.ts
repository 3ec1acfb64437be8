import type { Fault } from '../../model/result.ts';
import type { Trace } from '../../model/trace.ts';

const VISIBILITY_API = /visibilitychange|document\.hidden/;
const SDK_ADVICE =
  'Stop the loop, timers and sound in ytgame.system.onPause, and start each again, once, in onResume. YouTube Playables forbids the Page Visibility API.';

/** Advice must not lead a game to break its portal's rules. */
export function withPauseAdvice(
  faults: Fault[],
  { recordings, settings }: Pick<Trace, 'recordings' | 'settings'>,
): Fault[] {
  const isForbidden =
    settings.profile?.rules.noVisibilityApi || recordings.gameplay?.engines?.includes('YouTube Playables');
  return faults.map((fault) => {
    if (!isForbidden || !VISIBILITY_API.test(fault.fix)) return fault;
    const others = fault.fix.split(/(?<=\.) (?=[A-Z])/).filter((sentence) => !VISIBILITY_API.test(sentence));
    return { ...fault, fix: [SDK_ADVICE, ...others].join(' ') };
  });
}
