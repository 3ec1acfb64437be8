import { WRITES_HELD_KEY } from '../model/page-api.ts';
import { patchMethod, prototypeOf } from './patch.ts';

const KEY = Symbol.for(WRITES_HELD_KEY);

export const areWritesHeld = (): boolean => Reflect.get(globalThis, KEY) === true;

export function holdWrites(): void {
  Object.defineProperty(globalThis, KEY, { value: true, configurable: true });
}

/** The browser lets no one intercept a socket's messages, so they are dropped where they are sent. */
export function guardSockets(): void {
  for (const name of ['WebSocket', 'RTCDataChannel']) {
    patchMethod(
      prototypeOf(name),
      'send',
      (native) =>
        function (...args) {
          return areWritesHeld() ? undefined : native.apply(this, args);
        },
    );
  }
}
