import { SDK_SIGNAL_BINDING } from '../../model/portal-profile.ts';

export type Callback = (...args: unknown[]) => void;
export type Callbacks = Record<string, Callback | undefined>;

/** One transparent pixel, for a player's photo. Games load it, and would otherwise ask their own server for "null". */
export const BLANK_IMAGE = 'data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';

/** Tells the recorder, where one listens. */
export function signal(name: string): void {
  Reflect.get(globalThis, SDK_SIGNAL_BINDING)?.(name);
}

/** Methods that only tell the portal something. */
export const signals = (...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, async () => signal(name)]));

/** Calls back in order, after the caller has returned, as an ad that is over at once would. */
export function inTurn(...callbacks: ((() => void) | undefined)[]): void {
  for (const callback of callbacks) if (typeof callback === 'function') setTimeout(callback);
}

/** A player's cloud save, empty at each load. */
export function cloudSave() {
  const saved: Record<string, unknown> = {};
  const get = async (keys?: unknown) =>
    Object.fromEntries(Object.entries(saved).filter(([key]) => !Array.isArray(keys) || keys.includes(key)));
  return {
    get,
    set: async (data: object) => void Object.assign(saved, data),
    increment(amounts: Record<string, number>) {
      for (const [key, amount] of Object.entries(amounts)) saved[key] = Number(saved[key] ?? 0) + amount;
      return get(Object.keys(amounts));
    },
  };
}

export function expose(name: string, sdk: unknown): void {
  Object.assign(globalThis, { [name]: sdk });
}
