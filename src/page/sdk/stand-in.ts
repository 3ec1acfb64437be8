import { SDK_SIGNAL_BINDING } from '../../model/portal-profile.ts';

export type Callback = (...args: unknown[]) => void;
export type Callbacks = Record<string, Callback | undefined>;

/** Tells the recorder, where one listens. */
export function signal(name: string): void {
  Reflect.get(globalThis, SDK_SIGNAL_BINDING)?.(name);
}

/** Methods that only tell the portal something. */
export const signals = (...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, async () => signal(name)]));

const doNothing = async () => {};
const anyMethod = new Proxy(
  {},
  {
    get(plain, name) {
      if (typeof name === 'symbol' || name in plain) return Reflect.get(plain, name);
      return /^(then|toJSON|_.*)$/.test(name) ? undefined : doNothing;
    },
  },
);

/** SDKs grow. A method that a stand-in lacks does nothing, since a throw would be blamed on the game. */
export const lenient = <Members extends object>(members: Members): Members => Object.setPrototypeOf(members, anyMethod);

/** Calls back in order, after the caller has returned, as an ad that is over at once would. */
export function inTurn(...callbacks: ((() => void) | undefined)[]): void {
  for (const callback of callbacks) if (typeof callback === 'function') setTimeout(callback);
}

/** A player's cloud save, empty at each load. */
export function cloudSave() {
  const saved: Record<string, unknown> = {};
  return { get: async () => ({ ...saved }), set: async (data: object) => void Object.assign(saved, data) };
}

export const declined = (code: string) => () => Promise.reject(Object.assign(new Error(code), { code }));

export function expose(name: string, sdk: unknown): void {
  Object.assign(globalThis, { [name]: sdk });
}
