import { SDK_PAUSE_EVENT } from '../../model/portal-profile.ts';
import type { Callback } from './stand-in.ts';

function channel() {
  const listeners = new Set<Callback>();
  const off = (listener: Callback): void => void listeners.delete(listener);
  return {
    off,
    on(listener: Callback) {
      listeners.add(listener);
      return () => off(listener);
    },
    send(): void {
      for (const listener of [...listeners]) {
        try {
          listener();
        } catch (error) {
          reportError(error);
        }
      }
    },
  };
}

/** The events by which a portal stops a game when its tab is hidden, and lets it go on. */
export function portalPauses() {
  const [pause, resume] = [channel(), channel()];
  addEventListener(SDK_PAUSE_EVENT, pause.send);
  // The prefixed event comes after the game's own listeners, as the portal's message does, and is not counted as one.
  document.addEventListener('webkitvisibilitychange', () => (document.hidden ? pause : resume).send());
  return { pause, resume };
}
