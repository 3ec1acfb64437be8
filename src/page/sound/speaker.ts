import { listen } from '../natives.ts';
import { prototypeOf } from '../patch.ts';
import type { Playback } from './playback.ts';

/** The game hears these from the playhead on game time, as it does in a replay. */
const PLAYING_EVENTS = 'play playing pause waiting timeupdate seeking seeked ended'.split(' ');
/** A seek sends these again. */
const READY_EVENTS = ['canplay', 'canplaythrough'];
/** A seek is heard as a click, so the real playhead may be this far off. */
const DRIFT_SECONDS = 0.1;

// Taken before they are put on game time. Workers have none.
const prototype = (prototypeOf('HTMLMediaElement') ?? {}) as HTMLMediaElement;
const { play, pause } = prototype;
const playhead = Object.getOwnPropertyDescriptor(prototype, 'currentTime');

/** Makes the real element follow its playhead. */
export function playAloud(element: HTMLMediaElement, playback: Playback): void {
  let isSeeking = false;
  const hide = (event: Event): unknown => event.isTrusted && !element.srcObject && event.stopImmediatePropagation();
  for (const type of PLAYING_EVENTS) listen(element, type, hide);
  for (const type of READY_EVENTS) listen(element, type, (event) => isSeeking && hide(event));
  listen(element, 'emptied', () => {
    isSeeking = false;
  });
  playback.onChange = () => {
    if (playback.paused) return pause.call(element);
    if (Math.abs(playhead?.get?.call(element) - playback.seconds) > DRIFT_SECONDS) {
      isSeeking = true;
      playhead?.set?.call(element, playback.seconds);
    }
    play.call(element).catch(() => {});
  };
}
