import { patchMethod } from '../../patch.ts';
import { Surface } from '../tracking/surface.ts';

export type Gl = WebGL2RenderingContext;

/** Larger buffers are meshes, which are followed by their matrices alone. */
const MAX_SHADOW_BYTES = 4 << 20;
const [ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, UNIFORM_BUFFER] = [0x8892, 0x8893, 0x8a11];
const [STATIC_DRAW, READ_FRAMEBUFFER] = [0x88e4, 0x8ca8];
const [DEPTH_WRITEMASK, COLOR_WRITEMASK] = [0x0b72, 0x0c23];

/** A copy of a buffer's contents. */
export interface Shadow {
  bytes: Uint8Array;
  view: DataView;
  /** It is rewritten, so it holds a batch of sprites and not one mesh. */
  streamed: boolean;
}

export interface Pointer {
  buffer: WebGLBuffer | null;
  size: number;
  type: number;
  stride: number;
  offset: number;
}

export interface VertexArray {
  pointers: Pointer[];
  divisors: number[];
  elements: WebGLBuffer | null;
}

const newVertexArray = (): VertexArray => ({ pointers: [], divisors: [], elements: null });

/** The bindings of a WebGL context, kept in script because reading them back waits for the GPU process. */
export class GlState {
  readonly surface: Surface;
  readonly plainArray = newVertexArray();
  vertexArray = this.plainArray;
  buffer: WebGLBuffer | null = null;
  uniformBuffer: WebGLBuffer | null = null;
  /** By binding point. */
  readonly blocks: { buffer: WebGLBuffer | null; offset: number }[] = [];
  program: WebGLProgram | null = null;
  framebuffer: WebGLFramebuffer | null = null;
  /** By parameter name. GameMaker asks for them before each clear. */
  readonly masks = new Map<number, boolean | boolean[]>();
  /** It keeps its pixels from frame to frame and has not been seen to clear it. */
  accumulates: boolean;
  spoilt = false;
  /** Keys under which the frames with such a call are counted. */
  readonly deletions = { deleteFramebuffer: {}, deleteTexture: {} };

  constructor(gl: Gl) {
    this.surface = new Surface('webgl', gl.canvas);
    this.accumulates = !!gl.getContextAttributes()?.preserveDrawingBuffer;
  }
}

const states = new WeakMap<Gl, GlState>();
const vertexArrays = new WeakMap<object, VertexArray>();
export const shadows = new WeakMap<WebGLBuffer, Shadow>();

export function stateOf(gl: Gl): GlState {
  const state = states.get(gl) ?? new GlState(gl);
  states.set(gl, state);
  return state;
}

function bytesOf(data: ArrayBuffer | ArrayBufferView, from = 0, length = 0): Uint8Array {
  if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
  const unit = (data as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  return new Uint8Array(
    data.buffer,
    data.byteOffset + from * unit,
    length ? length * unit : data.byteLength - from * unit,
  );
}

function bound(state: GlState, target: number): WebGLBuffer | null {
  if (target === UNIFORM_BUFFER) return state.uniformBuffer;
  return target === ARRAY_BUFFER ? state.buffer : target === ELEMENT_ARRAY_BUFFER ? state.vertexArray.elements : null;
}

/** Mirrors the calls that say where vertices are, and the write masks. `glOf` gives the context behind `this`. */
export function mirrorGl(prototype: object | undefined, glOf: (self: object) => Gl): void {
  const mirror = (names: string[], update: (state: GlState, ...args: never[]) => void): void => {
    for (const name of names) {
      patchMethod(
        prototype,
        name,
        (native) =>
          function (...args) {
            const result = native.apply(this, args);
            update(stateOf(glOf(this)), ...(args as never[]));
            return result;
          },
      );
    }
  };

  mirror(['useProgram'], (state, program: WebGLProgram | null) => {
    state.program = program;
  });
  mirror(['bindFramebuffer'], (state, target: number, framebuffer: WebGLFramebuffer | null) => {
    if (target !== READ_FRAMEBUFFER) state.framebuffer = framebuffer;
  });
  mirror(['bindBuffer'], (state, target: number, buffer: WebGLBuffer | null) => {
    if (target === ARRAY_BUFFER) state.buffer = buffer;
    if (target === ELEMENT_ARRAY_BUFFER) state.vertexArray.elements = buffer;
    if (target === UNIFORM_BUFFER) state.uniformBuffer = buffer;
  });
  mirror(
    ['bindBufferBase', 'bindBufferRange'],
    (state, target: number, point: number, buffer: WebGLBuffer | null, offset = 0) => {
      if (target !== UNIFORM_BUFFER) return;
      state.uniformBuffer = buffer;
      state.blocks[point] = { buffer, offset };
    },
  );
  mirror(['bindVertexArray', 'bindVertexArrayOES'], (state, array: object | null) => {
    state.vertexArray = array ? (vertexArrays.get(array) ?? newVertexArray()) : state.plainArray;
    if (array) vertexArrays.set(array, state.vertexArray);
  });
  mirror(
    ['vertexAttribPointer'],
    (state, index: number, size: number, type: number, _: boolean, stride: number, offset: number) => {
      state.vertexArray.pointers[index] = { buffer: state.buffer, size, type, stride, offset };
    },
  );
  mirror(['vertexAttribDivisor', 'vertexAttribDivisorANGLE'], (state, index: number, divisor: number) => {
    state.vertexArray.divisors[index] = divisor;
  });
  mirror(
    ['bufferData'],
    (state, target: number, data: number | ArrayBufferView | null, usage: number, from?: number, length?: number) => {
      const buffer = bound(state, target);
      if (!buffer || !data) return;
      const source = typeof data === 'number' ? undefined : bytesOf(data, from, length);
      const size = source?.length ?? (data as number);
      const old = shadows.get(buffer);
      if (size > MAX_SHADOW_BYTES && usage === STATIC_DRAW) return void shadows.delete(buffer);
      const kept = Math.min(size, MAX_SHADOW_BYTES);
      const bytes = old && old.bytes.length >= kept ? old.bytes : new Uint8Array(kept);
      if (source) bytes.set(source.subarray(0, kept));
      shadows.set(buffer, { bytes, view: new DataView(bytes.buffer), streamed: !!old || usage !== STATIC_DRAW });
    },
  );
  mirror(
    ['bufferSubData'],
    (state, target: number, offset: number, data: ArrayBufferView, from?: number, length?: number) => {
      const shadow = shadows.get(bound(state, target) as WebGLBuffer);
      if (!shadow || offset >= shadow.bytes.length) return;
      shadow.bytes.set(bytesOf(data, from, length).subarray(0, shadow.bytes.length - offset), offset);
      shadow.streamed = true;
    },
  );
  mirror(['deleteBuffer'], (_, buffer: WebGLBuffer) => void shadows.delete(buffer));
  mirror(['depthMask'], ({ masks }, flag: unknown) => masks.set(DEPTH_WRITEMASK, !!flag));
  mirror(['colorMask'], ({ masks }, ...flags: unknown[]) => masks.set(COLOR_WRITEMASK, flags.slice(0, 4).map(Boolean)));
  patchMethod(
    prototype,
    'getParameter',
    (native) =>
      function (name) {
        const mask = stateOf(this).masks.get(name);
        return Array.isArray(mask) ? [...mask] : (mask ?? native.call(this, name));
      },
  );
}
