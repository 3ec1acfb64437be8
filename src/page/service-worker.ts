import { hop, listen, NativePromise } from './natives.ts';
import { patchAccessor, patchMethod, prototypeOf } from './patch.ts';
import { heardTypes } from './probes/listener-types.ts';
import type { Realm } from './realm.ts';

const LIMIT_MS = 5000;

function activated({ installing, waiting, active }: ServiceWorkerRegistration): Promise<void> {
  const worker = installing ?? (active ? undefined : waiting) ?? active;
  return new NativePromise((resolve) => {
    const check = (): void => {
      if (!worker || ['activated', 'redundant'].includes(worker.state)) resolve();
    };
    if (worker) listen(worker, 'statechange', check);
    check();
  });
}

/**
 * Holds game time while a service worker starts, so that a page which then reloads does so before play and not in it. A
 * page that does not follow the worker is not held while it fills its cache, which may take the whole game.
 */
export function awaitServiceWorkers(waitFor: Realm['waitFor']): void {
  const container = prototypeOf('ServiceWorkerContainer');
  let awaitsReady = false;
  patchAccessor(container, 'ready', ({ get }) => ({
    get() {
      awaitsReady = true;
      return get.call(this);
    },
  }));

  async function started(registered: Promise<ServiceWorkerRegistration>): Promise<void> {
    const registration = await registered;
    await hop();
    const hasHandler = navigator.serviceWorker.oncontrollerchange || registration.onupdatefound;
    const hasListener = ['controllerchange', 'updatefound', 'statechange'].some((type) => heardTypes.has(type));
    if (awaitsReady || hasHandler || hasListener) await activated(registration);
  }

  patchMethod(
    container,
    'register',
    (native) =>
      function (...args) {
        const registered = native.apply(this, args);
        waitFor(started(registered), LIMIT_MS);
        return registered.then((registration: unknown) => registration);
      },
  );
}
