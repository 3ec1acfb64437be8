import { captureStack, patchAccessor, patchMethod, prototypeOf } from '../patch.ts';

const PRESS = /^(click|mousedown|mouseup|pointerdown|pointerup|touchstart|touchend)$/;
const MAX_KEY_STACKS = 8;

/** Every event type that was ever listened for. */
export const heardTypes = new Set<string>();

export interface Listeners {
  types: typeof heardTypes;
  /** Targets that listen for a press. */
  pressable: WeakSet<object>;
  /** Where the latest listeners for `keydown` were added, the latest first. */
  keyStacks: string[];
  /** How many listeners for a finger have been added. */
  touchCount: number;
}

export function watchListeners(): Listeners {
  const listeners: Listeners = { types: heardTypes, pressable: new WeakSet(), keyStacks: [], touchCount: 0 };
  const noteKeys = (): void => {
    listeners.keyStacks = [captureStack(), ...listeners.keyStacks].slice(0, MAX_KEY_STACKS);
  };
  for (const owner of [globalThis, prototypeOf('Document'), prototypeOf('HTMLElement')]) {
    patchAccessor(owner, 'onkeydown', ({ set }) => ({
      set(listener) {
        if (listener) noteKeys();
        set.call(this, listener);
      },
    }));
  }
  patchMethod(
    EventTarget.prototype,
    'addEventListener',
    (native) =>
      function (...args) {
        const type = String(args[0]);
        listeners.types.add(type);
        if (type === 'keydown') noteKeys();
        if (/^(touch|pointer)/.test(type)) listeners.touchCount++;
        if (this && PRESS.test(type)) listeners.pressable.add(this);
        return native.apply(this, args);
      },
  );
  return listeners;
}
