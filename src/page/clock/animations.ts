import { rendered } from '../natives.ts';
import type { Realm } from '../realm.ts';

const UNANIMATED_EVERY_MS = 48;
const WATCHFUL_MS = 1000;
const END_EVENT = /animationend|transitionend|finish/i;

export interface Animations {
  /** Brings CSS and Web Animations up to the clock. */
  sync(): void;
  /** The elements that the last sync moved on. */
  takeAnimated(): Element[];
}

interface Seek {
  animation: Animation;
  toMs: number;
  lap?: number | null;
}

/** The session stops the document's timeline, so animations keep their own states and move only by `currentTime`. */
export function installAnimations({ clock, waitFor }: Realm, listens: Set<string>): Animations {
  const syncedMs = new WeakMap<Animation, number>();
  let [hasAnimated, askedMs, adoptedMs] = [false, -Infinity, -Infinity];
  let animated: Element[] = [];

  const isHeard = (animation: Animation): boolean =>
    !!animation.onfinish ||
    !!(globalThis.onanimationend || globalThis.ontransitionend) ||
    [...listens].some((type) => END_EVENT.test(type));

  /** Takes a new animation on, and gives the time that a running one is to be moved to. */
  function planFor(animation: Animation): Seek[] {
    const lastMs = syncedMs.get(animation);
    syncedMs.set(animation, clock.nowMs);
    if (animation.playState !== 'running' || !(animation.timeline instanceof DocumentTimeline)) return [];
    if (lastMs === undefined) {
      adoptedMs = clock.nowMs;
      // It may have run in real time while the page loaded.
      return animation instanceof CSSAnimation || animation instanceof CSSTransition ? [{ animation, toMs: 0 }] : [];
    }
    const { effect, currentTime, playbackRate } = animation;
    if (effect instanceof KeyframeEffect && effect.target) animated.push(effect.target);
    return [{ animation, toMs: Number(currentTime) + (clock.nowMs - lastMs) * playbackRate, lap: lapOf(animation) }];
  }

  const lapOf = ({ effect }: Animation): Seek['lap'] =>
    listens.has('animationiteration') ? effect?.getComputedTiming().currentIteration : undefined;

  const hasNews = ({ animation, lap }: Seek): boolean =>
    (isHeard(animation) && animation.playState === 'finished') || (lap !== undefined && lap !== lapOf(animation));

  return {
    sync() {
      animated = [];
      // Asking forces the page's styles to be worked out, so a page that has none is asked less often.
      if (!hasAnimated && clock.nowMs - askedMs < UNANIMATED_EVERY_MS) return;
      askedMs = clock.nowMs;
      // Each reading after a change would work them out again, so all are read before any is moved.
      const moves = document.getAnimations().flatMap(planFor);
      for (const { animation, toMs } of moves) animation.currentTime = toMs;
      if (moves.some(hasNews)) waitFor(rendered());
      hasAnimated = animated.length > 0 || clock.nowMs - adoptedMs < WATCHFUL_MS;
    },
    takeAnimated: () => animated.splice(0),
  };
}
