import { patchAccessor, watchConstructor } from '../patch.ts';
import type { ResourceReading, ResourceRegistry } from './registry.ts';

/** Vectors and matrices are made by the thousand; the heap's curve covers them. */
const MIN_BYTES = 8192;

const VIEWS = ['Int8', 'Uint8', 'Uint8Clamped', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Float32', 'Float64'];

const bufferReader =
  (label: string) =>
  ({ byteLength }: ArrayBufferLike): ResourceReading =>
    byteLength > 0 ? { kind: 'buffer', label, bytes: byteLength } : undefined;

const readMemory = ({ buffer }: WebAssembly.Memory): ResourceReading => ({
  kind: 'wasm-memory',
  label: 'WebAssembly.Memory',
  bytes: buffer.byteLength,
});

export function watchBuffers(registry: ResourceRegistry): void {
  const readBuffer = bufferReader('ArrayBuffer');
  watchConstructor<ArrayBuffer>('ArrayBuffer', (buffer) => {
    if (buffer.byteLength >= MIN_BYTES) registry.acquire(buffer, readBuffer);
  });
  for (const name of VIEWS.map((view) => `${view}Array`)) {
    const read = bufferReader(name);
    watchConstructor<Uint8Array>(name, (view, [source]) => {
      if (view.byteLength >= MIN_BYTES && view.buffer !== source) registry.acquire(view.buffer, read);
    });
  }
}

/** Chromium counts wasm memory neither in the heap's size nor in its snapshots. */
export function watchWasm(registry: ResourceRegistry): void {
  const known = new WeakSet<object>();
  const enter = (memory: unknown): void => {
    if (!(memory instanceof WebAssembly.Memory) || known.has(memory)) return;
    known.add(memory);
    registry.acquire(memory, readMemory);
  };
  watchConstructor('Memory', enter, WebAssembly);
  // A module that makes its own memory is first seen when the game reads its exports, which also gives the game's line.
  patchAccessor(WebAssembly.Instance.prototype, 'exports', ({ get }) => ({
    get() {
      const exports = get.call(this);
      if (!known.has(exports)) Object.values(exports).forEach(enter);
      known.add(exports);
      return exports;
    },
  }));
}
