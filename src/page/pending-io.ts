import { watchImages } from './image-loads.ts';
import { hop, listen, NativePromise, rendered, within } from './natives.ts';
import { awaitNextDevServer } from './next-dev-server.ts';
import { afterMethod, beforeMethod, patchMethod, prototypeOf, watchConstructor } from './patch.ts';
import { awaitServiceWorkers } from './service-worker.ts';

const WORK_LIMIT_MS = 20_000;
/** A request that takes longer is a long poll or a stream, or is large: the session waits for those itself. */
const REQUEST_LIMIT_MS = 1500;

/** The browser's own work that the game waits on. Game time stands still for it, so that runs repeat. */
export class PendingIo {
  readonly #pending = new Set<Promise<unknown>>();

  add(work: Promise<unknown>, limitMs = WORK_LIMIT_MS): void {
    const bounded: Promise<unknown> = within(limitMs, work).then(() => this.#pending.delete(bounded));
    this.#pending.add(bounded);
  }

  get busy(): boolean {
    return this.#pending.size > 0;
  }

  /** Work that follows at once on other work is waited for too, but an endless chain of it is not. */
  async settle(): Promise<void> {
    for (let round = 0; round < 200 && this.busy; round++) {
      await NativePromise.all([...this.#pending]);
      await hop();
    }
  }
}

const ending = (target: EventTarget, ...types: string[]): Promise<true> =>
  new NativePromise((resolve) => {
    for (const type of types) listen(target, type, () => resolve(true));
  });

const PROMISED: [owner: object | undefined, names: string[]][] = [
  [globalThis, ['createImageBitmap']],
  [WebAssembly, ['compile', 'instantiate', 'compileStreaming', 'instantiateStreaming']],
  [prototypeOf('Blob'), ['arrayBuffer', 'text', 'bytes']],
  [prototypeOf('HTMLImageElement'), ['decode']],
  [prototypeOf('FontFace'), ['load']],
  [prototypeOf('FontFaceSet'), ['load']],
  [prototypeOf('SubtleCrypto'), ['digest', 'decrypt', 'importKey']],
  [prototypeOf('CacheStorage'), ['open', 'match', 'keys']],
  [prototypeOf('Cache'), ['match', 'put']],
  [prototypeOf('BaseAudioContext'), ['decodeAudioData']],
  [prototypeOf('OfflineAudioContext'), ['startRendering']],
  [prototypeOf('ServiceWorkerContainer'), ['getRegistration', 'getRegistrations']],
  [prototypeOf('Worklet'), ['addModule']],
];

export function watchPendingIo(work: PendingIo): void {
  /** The game gets a promise of its own, so that a rejection which it does not handle is still reported. */
  const awaiting = (
    owner: object | undefined,
    name: string,
    add: (done: Promise<unknown>, args: unknown[]) => void,
  ): void =>
    patchMethod(
      owner,
      name,
      (native) =>
        function (...args) {
          const done: Promise<unknown> = native.apply(this, args);
          add(done, args);
          return done.then((value) => value);
        },
    );
  const after = afterMethod<EventTarget, EventTarget>;

  for (const [owner, names] of PROMISED) for (const name of names) awaiting(owner, name, (done) => work.add(done));

  const slow = new Set<string>();
  function addRequest(url: unknown, done: Promise<unknown>): void {
    const path = String((url as Request)?.url ?? url).split('?')[0] as string;
    if (slow.has(path)) return;
    const settled = done.then(
      () => true,
      () => true,
    );
    work.add(within(REQUEST_LIMIT_MS, settled).then((inTime) => inTime || slow.add(path)));
  }
  awaiting(globalThis, 'fetch', (done, [url]) => addRequest(url, done));
  for (const name of ['arrayBuffer', 'blob', 'json', 'text', 'bytes']) {
    awaiting(Response.prototype, name, (done) => work.add(done, REQUEST_LIMIT_MS));
  }
  watchConstructor<WebSocket>('WebSocket', (socket) => addRequest(socket.url, ending(socket, 'open', 'close')));
  const opened = new WeakMap<object, unknown>();
  beforeMethod<object>(prototypeOf('XMLHttpRequest'), 'open', (request, [, url]) => opened.set(request, url));
  after(prototypeOf('XMLHttpRequest'), 'send', (request) => {
    if ((request as XMLHttpRequest).readyState === 1) addRequest(opened.get(request), ending(request, 'loadend'));
  });
  for (const name of ['readAsArrayBuffer', 'readAsDataURL', 'readAsText']) {
    after(prototypeOf('FileReader'), name, (reader) => work.add(ending(reader, 'loadend')));
  }
  after(prototypeOf('IDBFactory'), 'open', (_, request) =>
    work.add(ending(request, 'success', 'error', 'blocked'), REQUEST_LIMIT_MS),
  );
  after(prototypeOf('IDBDatabase'), 'transaction', (_, transaction) =>
    work.add(ending(transaction, 'complete', 'abort'), REQUEST_LIMIT_MS),
  );
  for (const name of ['ResizeObserver', 'IntersectionObserver']) {
    after(prototypeOf(name), 'observe', () => work.add(rendered(), REQUEST_LIMIT_MS));
  }

  watchImages(addRequest);
  if (typeof document === 'undefined') return;
  for (const watch of [awaitServiceWorkers, awaitNextDevServer]) watch((done, limitMs) => work.add(done, limitMs));
  // A scroll is told to the page's observers when it is rendered.
  listen<KeyboardEvent>(window, 'keyup', ({ code }) => /^(End|Page)/.test(code) && work.add(rendered().then(rendered)));
  new MutationObserver((records) => {
    if (document.readyState === 'loading') return;
    for (const { addedNodes } of records) {
      for (const node of addedNodes) {
        const loads = node instanceof HTMLScriptElement || node instanceof HTMLIFrameElement;
        if (loads && node.src) addRequest(node.src, ending(node, 'load', 'error'));
      }
    }
  }).observe(document, { childList: true, subtree: true });
}
