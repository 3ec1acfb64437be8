import { afterMethod, prototypeOf } from '../patch.ts';
import { ALLOCATOR_NAMES, storageOf } from './gpu-bytes.ts';
import type { Registration, ResourceReading, ResourceRegistry } from './registry.ts';

type Gl = WebGL2RenderingContext;

const OBJECTS = ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'Program', 'Shader', 'VertexArray', 'Sampler'];

/**
 * Only a context that the game gave up counts as released. Chromium itself drops the oldest of 16, which would make a
 * leak look as if it levelled off.
 */
interface ContextState {
  released: boolean;
}

const contextReader =
  (state: ContextState) =>
  (gl: Gl): ResourceReading =>
    state.released
      ? undefined
      : { kind: 'webgl-context', label: 'WebGL context', bytes: gl.canvas.width * gl.canvas.height * 4 };

const objectReader = (label: string, state: ContextState, parts: Map<string, number>) => (): ResourceReading =>
  state.released
    ? undefined
    : { kind: 'gpu-object', label, bytes: [...parts.values()].reduce((sum, bytes) => sum + bytes, 0) };

export function watchGpu(registry: ResourceRegistry): void {
  /** By context, and by each of its extensions. */
  const states = new WeakMap<object, ContextState>();
  const objects = new WeakMap<object, { entry: Registration; parts: Map<string, number> }>();
  const extended = new WeakSet<object>();

  function watchPair(prototype: object | undefined, name: string, suffix = ''): void {
    afterMethod<object, object | null>(prototype, `create${name}${suffix}`, (maker, object) => {
      const state = states.get(maker);
      if (!object || !state) return;
      const parts = new Map<string, number>();
      objects.set(object, { entry: registry.acquire(object, objectReader(`WebGL${name}`, state, parts)), parts });
    });
    afterMethod(prototype, `delete${name}${suffix}`, (_maker, _result, [object]) => {
      registry.release(objects.get(object as object)?.entry);
    });
  }

  function watchExtension(gl: Gl, extension: object | null): void {
    const state = states.get(gl);
    if (!extension || !state) return;
    states.set(extension, state);
    const prototype = Object.getPrototypeOf(extension);
    if (extended.has(prototype)) return;
    extended.add(prototype);
    watchPair(prototype, 'VertexArray', 'OES');
    for (const name of ['loseContext', 'restoreContext']) {
      afterMethod<object, void>(prototype, name, (owner) => {
        Object.assign(states.get(owner) ?? {}, { released: name === 'loseContext' });
      });
    }
  }

  for (const canvas of ['HTMLCanvasElement', 'OffscreenCanvas']) {
    afterMethod<object, Gl | null>(prototypeOf(canvas), 'getContext', (_canvas, gl, [type]) => {
      if (!gl || !String(type).includes('webgl') || states.has(gl)) return;
      const state = { released: false };
      states.set(gl, state);
      registry.acquire(gl, contextReader(state));
    });
  }
  for (const prototype of ['WebGLRenderingContext', 'WebGL2RenderingContext'].map(prototypeOf)) {
    for (const name of OBJECTS) watchPair(prototype, name);
    afterMethod(prototype, 'getExtension', watchExtension);
    for (const name of ALLOCATOR_NAMES) {
      afterMethod<Gl, void>(prototype, name, (gl, _result, args) => {
        const { owner, part, bytes } = storageOf(gl, name, args);
        if (owner) objects.get(owner)?.parts.set(part, bytes);
      });
    }
  }
}
