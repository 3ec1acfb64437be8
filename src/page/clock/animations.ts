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

/** The session stops the document's timeline, so animations keep their own states and move only by `currentTime`. */
export function installAnimations({ clock, waitFor }: Realm, listens: Set<string>): Animations {
  const syncedMs = new WeakMap<Animation, number>();
  let [hasAnimated, askedMs, adoptedMs] = [false, -Infinity, -Infinity];
  let animated: Element[] = [];

  const isHeard = (animation: Animation): boolean =>
    !!animation.onfinish ||
    !!(globalThis.onanimationend || globalThis.ontransitionend) ||
    [...listens].some((type) => END_EVENT.test(type));

  function step(animation: Animation): void {
    const lastMs = syncedMs.get(animation);
    syncedMs.set(animation, clock.nowMs);
    if (animation.playState !== 'running' || !(animation.timeline instanceof DocumentTimeline)) return;
    if (lastMs === undefined) {
      adoptedMs = clock.nowMs;
      // It may have run in real time while the page loaded.
      if (animation instanceof CSSAnimation || animation instanceof CSSTransition) animation.currentTime = 0;
      return;
    }
    const { effect } = animation;
    const countsLaps = listens.has('animationiteration');
    const lap = countsLaps && effect?.getComputedTiming().currentIteration;
    animation.currentTime = Number(animation.currentTime) + (clock.nowMs - lastMs) * animation.playbackRate;
    if (effect instanceof KeyframeEffect && effect.target) animated.push(effect.target);
    const ended = (animation.playState as AnimationPlayState) === 'finished' && isHeard(animation);
    if (ended || (countsLaps && lap !== effect?.getComputedTiming().currentIteration)) waitFor(rendered());
  }

  return {
    sync() {
      animated = [];
      // Asking forces the page's styles to be worked out, so a page that has none is asked less often.
      if (!hasAnimated && clock.nowMs - askedMs < UNANIMATED_EVERY_MS) return;
      askedMs = clock.nowMs;
      for (const animation of document.getAnimations()) step(animation);
      hasAnimated = animated.length > 0 || clock.nowMs - adoptedMs < WATCHFUL_MS;
    },
    takeAnimated: () => animated.splice(0),
  };
}
