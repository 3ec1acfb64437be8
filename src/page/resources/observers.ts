import { patchMethod, prototypeOf } from '../patch.ts';
import type { Registration, ResourceReading, ResourceRegistry } from './registry.ts';

const OBSERVERS = ['ResizeObserver', 'IntersectionObserver', 'MutationObserver', 'PerformanceObserver'];

/** An observer of a node that has left the document never fires, and goes when the node goes. */
const reader = (label: string, target?: WeakRef<Node>) => (): ResourceReading =>
  !target || target.deref()?.isConnected ? { kind: 'observer', label } : undefined;

export function watchObservers(registry: ResourceRegistry): void {
  const watches = new WeakMap<object, { target?: WeakRef<Node>; entry: Registration }[]>();

  function stop(observer: object, target?: Node): void {
    const all = watches.get(observer) ?? [];
    const kept = all.filter((watch) => target && watch.target?.deref() !== target);
    for (const watch of all) if (!kept.includes(watch)) registry.release(watch.entry);
    watches.set(observer, kept);
  }

  for (const name of OBSERVERS) {
    const prototype = prototypeOf(name);
    patchMethod(
      prototype,
      'observe',
      (native) =>
        function (...args) {
          native.apply(this, args);
          const node: Node | undefined = name === 'PerformanceObserver' ? undefined : args[0];
          stop(this, node);
          const target = node && new WeakRef(node);
          watches.get(this)?.push({ target, entry: registry.acquire(this, reader(name, target)) });
        },
    );
    for (const method of ['unobserve', 'disconnect']) {
      patchMethod(
        prototype,
        method,
        (native) =>
          function (...args) {
            native.apply(this, args);
            stop(this, method === 'unobserve' ? args[0] : undefined);
          },
      );
    }
  }
}
