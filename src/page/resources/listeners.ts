import { MENU_ROUND } from '../../model/calls/resources.ts';
import { patchMethod } from '../patch.ts';
import type { Realm } from '../realm.ts';
import type { Registration, ResourceReading, ResourceRegistry } from './registry.ts';

type Options = boolean | AddEventListenerOptions | undefined | null;

interface Listened {
  firstRound: number;
  entries: WeakMap<object, Map<string, Registration>>;
}

const classOf = (value: object): string => Object.prototype.toString.call(value).slice('[object '.length, -1);
const isObject = (value: unknown): value is object => Object(value) === value;
const slotOf = (type: unknown, options: Options): string =>
  `${String(type)} ${Boolean(isObject(options) ? options.capture : options)}`;

function nameOf(target: EventTarget): string {
  if (target === globalThis) return 'window';
  if (target === globalThis.document) return 'document';
  return globalThis.Element && target instanceof Element ? `<${target.localName}>` : classOf(target);
}

interface Fuse {
  blown: boolean;
}

const reader = (label: string, target: WeakRef<object>, fuse?: Fuse) => (): ResourceReading =>
  target.deref() && !fuse?.blown ? { kind: 'listener', label } : undefined;

const blow = (fuse: Fuse) => () => {
  fuse.blown = true;
};

/**
 * Enters the listeners on targets that outlive a mount. One on the mount's own canvas or socket goes when that goes,
 * and one with `once` removes itself.
 */
export function watchListeners(registry: ResourceRegistry, { listen }: Realm): void {
  const targets = new WeakMap<object, Listened>();
  /** A signal may be collected once it is aborted, so that is noted apart from it. */
  const fuses = new WeakMap<AbortSignal, Fuse>();

  function fuseOf(signal: AbortSignal): Fuse {
    const fuse = fuses.get(signal) ?? { blown: signal.aborted };
    if (!fuses.has(signal)) listen(signal, 'abort', blow(fuse));
    fuses.set(signal, fuse);
    return fuse;
  }

  function enter(target: EventTarget, type: unknown, listener: object, options: Options): void {
    const listened = targets.get(target) ?? { firstRound: registry.round, entries: new WeakMap() };
    targets.set(target, listened);
    const name = nameOf(target);
    // Each call of matchMedia gives a new list, which the browser keeps for as long as it has a listener.
    const lasting =
      ['window', 'document', 'MediaQueryList'].includes(name) ||
      listened.firstRound !== registry.round ||
      registry.round === MENU_ROUND;
    const { once, signal } = isObject(options) ? options : ({} as AddEventListenerOptions);
    if (!lasting || once) return;
    const slots = listened.entries.get(listener) ?? new Map<string, Registration>();
    listened.entries.set(listener, slots);
    const slot = slotOf(type, options);
    registry.release(slots.get(slot));
    const label = `${String(type)} listener on ${name}`;
    slots.set(slot, registry.acquire(listener, reader(label, new WeakRef(target), signal && fuseOf(signal))));
  }

  function strike(target: EventTarget, type: unknown, listener: object, options: Options): void {
    const slots = targets.get(target)?.entries.get(listener);
    registry.release(slots?.get(slotOf(type, options)));
    slots?.delete(slotOf(type, options));
  }

  for (const [suffix, note] of [
    ['add', enter],
    ['remove', strike],
  ] as const) {
    patchMethod(
      EventTarget.prototype,
      `${suffix}EventListener`,
      (native) =>
        function (...args) {
          native.apply(this, args);
          if (isObject(args[1])) note(this ?? globalThis, args[0], args[1], args[2]);
        },
    );
    patchMethod(
      globalThis.MediaQueryList?.prototype,
      `${suffix}Listener`,
      (native) =>
        function (listener) {
          native.call(this, listener);
          if (isObject(listener)) note(this, 'change', listener, false);
        },
    );
  }
}
