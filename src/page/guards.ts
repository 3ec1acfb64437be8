import { guardSockets, holdWrites } from './held-writes.ts';
import { atEndOf, isWorker, listen, NativePromise } from './natives.ts';
import { patchAccessor, patchMethod } from './patch.ts';
import type { Realm } from './realm.ts';

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  downloadRequest: string | null;
}

export interface Guards {
  /** The document is about to be replaced. */
  leaving: boolean;
  /** While set, the document stays, and this is called in its place. */
  onPinnedLeave: (() => void) | undefined;
  blockWrites(writesToo: boolean): void;
  forget(): void;
}

const CONSOLE_METHODS = ['log', 'info', 'debug', 'warn', 'error', 'trace', 'table', 'dir', 'group', 'groupCollapsed'];

/** Keeps an unattended game from blocking, from leaving its site and from writing to anyone's server. */
export function installGuards({ clock }: Realm): Guards {
  let writesBlocked = false;
  let forgotten = false;
  const guards: Guards = {
    leaving: false,
    onPinnedLeave: undefined,
    blockWrites(writesToo) {
      writesBlocked = true;
      if (writesToo) holdWrites();
    },
    forget() {
      forgotten = true;
      guards.onPinnedLeave = undefined;
      if (isWorker || origin === 'null') return;
      localStorage.clear();
      sessionStorage.clear();
    },
  };

  // The console is slow, and keeps what was logged alive.
  for (const name of CONSOLE_METHODS) patchMethod(console, name, () => () => {});
  guardSockets();
  if (isWorker) return guards;

  for (const type of ['beforeunload', 'pagehide', 'visibilitychange', 'unload']) {
    listen(window, type, (event) => forgotten && event.stopImmediatePropagation());
  }
  // Keys that the game does not cancel would scroll it out of view. The listener goes last, so that the game sees no change.
  for (const [type, keys] of [
    ['keydown', /^Arrow/],
    ['keypress', /^Space/],
  ] as const) {
    listen<KeyboardEvent>(window, type, (event) => {
      if (keys.test(event.code) && !(event.target as Element).matches?.('input,textarea,select,button'))
        atEndOf(event, () => event.preventDefault());
    });
  }
  const answers = { alert: undefined, print: undefined, confirm: true, open: null };
  for (const [name, answer] of Object.entries(answers)) patchMethod(window, name, () => () => answer);
  patchMethod(window, 'prompt', () => (_, suggestion) => suggestion || 'Ann');

  const { navigation } = window as { navigation?: EventTarget };
  if (navigation) {
    listen<NavigateEvent>(navigation, 'navigate', (event) => {
      if (event.destination.sameDocument) return;
      const outside = new URL(event.destination.url).origin !== location.origin;
      if (event.downloadRequest !== null || (writesBlocked && outside) || guards.onPinnedLeave) event.preventDefault();
      if (!outside) guards.onPinnedLeave?.();
      // A router's own listener may still keep the document.
      queueMicrotask(() => {
        guards.leaving = !event.defaultPrevented;
      });
    });
    for (const type of ['navigatesuccess', 'navigateerror']) {
      listen(navigation, type, () => {
        guards.leaving = false;
      });
    }
  }

  // A headless browser refuses pointer lock, and some games do not start without it.
  let locked: WeakRef<Element> | undefined;
  function lock(element?: Element): Promise<void> {
    locked = element && new WeakRef(element);
    clock.after(0, () => document.dispatchEvent(new Event('pointerlockchange', { bubbles: true })));
    return NativePromise.resolve();
  }
  patchMethod(
    Element.prototype,
    'requestPointerLock',
    () =>
      function () {
        return lock(this);
      },
  );
  patchMethod(Document.prototype, 'exitPointerLock', () => () => void lock());
  patchAccessor(Document.prototype, 'pointerLockElement', () => ({ get: () => locked?.deref() ?? null }));
  return guards;
}
