// biome-ignore lint/suspicious/noExplicitAny: the natives that get wrapped have every signature
export type Native<Self = any> = (this: Self, ...args: any[]) => any;

/** Replaces a method where it exists. Its name, length and enumerability stay, so that the game sees no change. */
export function patchMethod(owner: object | undefined, name: string, wrap: (native: Native) => Native): void {
  const native = owner && (owner as Record<string, unknown>)[name];
  if (typeof native !== 'function') return;
  const wrapper = wrap(native as Native);
  Object.defineProperties(wrapper, { name: { value: native.name }, length: { value: native.length } });
  (owner as Record<string, unknown>)[name] = wrapper;
}

/**
 * For methods that a game calls thousands of times in a frame. Each gets a wrapper written for it alone: V8 optimises a
 * function for the calls that it has seen, and one that serves many methods stays several times slower.
 */
export function patchMethods<Self>(owner: object, wraps: Record<string, (native: Native) => Native<Self>>): void {
  for (const [name, wrap] of Object.entries(wraps)) patchMethod(owner, name, wrap);
}

/** Lets `see` know of each call to a method, before the method runs. */
export function beforeMethod<Self>(
  owner: object | undefined,
  name: string,
  see: (self: Self, args: unknown[]) => void,
): void {
  patchMethod(
    owner,
    name,
    (native) =>
      function (...args) {
        see(this, args);
        return native.apply(this, args);
      },
  );
}

/** Lets `see` know of each call to a method, once the method has returned. */
export function afterMethod<Self, Result>(
  owner: object | undefined,
  name: string,
  see: (self: Self, result: Result, args: unknown[]) => void,
): void {
  patchMethod(
    owner,
    name,
    (native) =>
      function (...args) {
        const result = native.apply(this, args);
        see(this, result, args);
        return result;
      },
  );
}

/** Replaces a property's getter or setter where it exists. */
export function patchAccessor(
  owner: object | undefined,
  name: string,
  wrap: (native: { get: Native; set: Native }) => { get?: Native; set?: Native },
): void {
  const descriptor = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (!descriptor?.get) return;
  Object.defineProperty(owner, name, { ...descriptor, ...wrap(descriptor as { get: Native; set: Native }) });
}

/** Tells `onCreate` of each instance of a global class, where the class exists. */
export function watchConstructor<T>(
  name: string,
  onCreate: (instance: T, args: unknown[]) => void,
  owner: object = globalThis,
): void {
  const scope = owner as Record<string, new (...args: unknown[]) => object>;
  const native = scope[name];
  if (!native) return;
  const watched: typeof native = new Proxy(native, {
    construct(target, args, newTarget) {
      // With the proxy as its target, V8 would give each instance a class of its own.
      const instance = Reflect.construct(target, args, newTarget === watched ? target : newTarget);
      onCreate(instance, args);
      return instance;
    },
  });
  scope[name] = native.prototype.constructor = watched;
}

/** A global class's prototype. Workers lack many. */
export const prototypeOf = (name: string): object | undefined =>
  (globalThis as unknown as Record<string, { prototype: object } | undefined>)[name]?.prototype;

/** The caller's stack as text, whatever limit or formatter the game has set. It keeps no object alive. */
export function captureStack(): string {
  const error = Error as { stackTraceLimit?: number; prepareStackTrace?: unknown };
  const { stackTraceLimit, prepareStackTrace } = error;
  error.stackTraceLimit = 24;
  if (prepareStackTrace) error.prepareStackTrace = undefined;
  const stack = new Error().stack ?? '';
  error.stackTraceLimit = stackTraceLimit;
  if (prepareStackTrace) error.prepareStackTrace = prepareStackTrace;
  return stack;
}
