import type { ResourceKind } from '../../model/calls/resources.ts';
import { beforeMethod, patchMethod, prototypeOf, watchConstructor } from '../patch.ts';
import { always, type Book, type Entry, type Reading } from './registry.ts';

interface Handle {
  name: string;
  kind: ResourceKind;
  closer: string;
}

/** Objects that the browser keeps alive until they are closed. */
const HANDLES: Handle[] = [
  { name: 'Worker', kind: 'worker', closer: 'terminate' },
  { name: 'WebSocket', kind: 'socket', closer: 'close' },
  { name: 'EventSource', kind: 'socket', closer: 'close' },
  { name: 'RTCPeerConnection', kind: 'socket', closer: 'close' },
  { name: 'BroadcastChannel', kind: 'socket', closer: 'close' },
  { name: 'AudioContext', kind: 'audio-context', closer: 'close' },
];

/** The `readyState` from which a socket that the server ended costs nothing. */
const CLOSED = 2;

const reader =
  ({ kind, name }: Handle) =>
  (handle: { readyState?: number }): Reading =>
    (handle.readyState ?? 0) >= CLOSED ? undefined : { kind, label: name };

export function watchHandles(book: Book): void {
  const entries = new WeakMap<object, Entry>();
  for (const handle of HANDLES) {
    const read = reader(handle);
    beforeMethod<object>(prototypeOf(handle.name), handle.closer, (instance) => book.release(entries.get(instance)));
    watchConstructor<object>(handle.name, (instance) => entries.set(instance, book.acquire(instance, read)));
  }
}

export function watchBlobUrls(book: Book): void {
  const entries = new Map<string, Entry>();
  patchMethod(URL, 'createObjectURL', (native) => (source) => {
    const url = native.call(URL, source);
    entries.set(url, book.acquire(undefined, always('blob-url', 'blob URL', source instanceof Blob ? source.size : 0)));
    return url;
  });
  patchMethod(URL, 'revokeObjectURL', (native) => (url) => {
    native.call(URL, url);
    book.release(entries.get(String(url)));
    entries.delete(String(url));
  });
}
