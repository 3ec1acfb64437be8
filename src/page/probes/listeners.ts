import { patchMethod } from '../patch.ts';

const PRESS = /^(click|mousedown|mouseup|pointerdown|pointerup|touchstart|touchend)$/;

export interface Listeners {
  /** Every event type that was ever listened for. */
  types: Set<string>;
  /** Targets that listen for a press. */
  pressable: WeakSet<object>;
}

export function watchListeners(): Listeners {
  const listeners: Listeners = { types: new Set(), pressable: new WeakSet() };
  patchMethod(
    EventTarget.prototype,
    'addEventListener',
    (native) =>
      function (...args) {
        const type = String(args[0]);
        listeners.types.add(type);
        if (this && PRESS.test(type)) listeners.pressable.add(this);
        return native.apply(this, args);
      },
  );
  return listeners;
}
