import type { ResourceKind } from '../../model/calls/resources.ts';
import { beforeMethod, patchMethod, prototypeOf, watchConstructor } from '../patch.ts';
import { always, type Registration, type ResourceReading, type ResourceRegistry } from './registry.ts';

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
  (handle: { readyState?: number }): ResourceReading =>
    (handle.readyState ?? 0) >= CLOSED ? undefined : { kind, label: name };

export function watchHandles(registry: ResourceRegistry): void {
  const entries = new WeakMap<object, Registration>();
  for (const handle of HANDLES) {
    const read = reader(handle);
    beforeMethod<object>(prototypeOf(handle.name), handle.closer, (instance) =>
      registry.release(entries.get(instance)),
    );
    watchConstructor<object>(handle.name, (instance) => entries.set(instance, registry.acquire(instance, read)));
  }
}

export function watchBlobUrls(registry: ResourceRegistry): void {
  const entries = new Map<string, Registration>();
  patchMethod(URL, 'createObjectURL', (native) => (source) => {
    const url = native.call(URL, source);
    entries.set(
      url,
      registry.acquire(undefined, always('blob-url', 'blob URL', source instanceof Blob ? source.size : 0)),
    );
    return url;
  });
  patchMethod(URL, 'revokeObjectURL', (native) => (url) => {
    native.call(URL, url);
    registry.release(entries.get(String(url)));
    entries.delete(String(url));
  });
}
