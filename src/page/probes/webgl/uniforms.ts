import { afterMethod } from '../../patch.ts';
import type { GaugeRecorder } from '../tracking/gauges.ts';
import { type Gl, type GlState, shadows } from './state.ts';

const [FLOAT_VEC4, FLOAT_MAT4] = [0x8b52, 0x8b5c];
/** Unity's shaders declare a matrix as four vectors. */
const MATRIX_OF_VECTORS = /mtx4x4/;
/** GameMaker's shaders get five matrices in one array. The last is the product of the others. */
const MATRIX_ARRAY = /^(gm_)?matrices/i;

/** Godot draws a unit square, and gives its place and size in a vector. */
export const RECTANGLE = /^dst_rect$/;

/** A matrix that lies in a uniform block. */
interface BlockMember {
  values: number[];
  block: number;
  offset: number;
}

/** What a program is told of where entities are. */
export interface Uniforms {
  /** The last values of its matrices and vectors, by name. */
  named: Map<string, number[]>;
  /** The binding point of each block. */
  bindings: number[];
  members?: BlockMember[];
}

const programs = new WeakMap<WebGLProgram, Uniforms>();
const locations = new WeakMap<object, { name: string; values: number[] }>();

function recordOf(program: WebGLProgram): Uniforms {
  const uniforms = programs.get(program) ?? { named: new Map(), bindings: [] };
  programs.set(program, uniforms);
  return uniforms;
}

function findMembers(gl: Gl, program: WebGLProgram, { named }: Uniforms): BlockMember[] {
  if (!gl.getActiveUniforms || !gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS)) return [];
  const indexes = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, index) => index);
  const [blocks, offsets] = [gl.UNIFORM_BLOCK_INDEX, gl.UNIFORM_OFFSET].map((property) =>
    gl.getActiveUniforms(program, indexes, property),
  );
  return indexes.flatMap((index) => {
    const { name = '', type = 0, size = 0 } = (blocks[index] >= 0 && gl.getActiveUniform(program, index)) || {};
    const isMatrix = type === FLOAT_MAT4 ? size === 1 : type === FLOAT_VEC4 && MATRIX_OF_VECTORS.test(name);
    if (!isMatrix) return [];
    const values: number[] = [];
    named.set(name, values);
    return { values, block: blocks[index], offset: offsets[index] };
  });
}

/** The uniforms of the program in use, as they are for a draw call now. */
export function uniformsOf(gl: Gl, program: WebGLProgram, { blocks }: GlState): Uniforms['named'] {
  const uniforms = recordOf(program);
  uniforms.members ??= findMembers(gl, program, uniforms);
  for (const { values, block, offset } of uniforms.members) {
    const bound = blocks[uniforms.bindings[block] ?? 0];
    const view = bound?.buffer ? shadows.get(bound.buffer)?.view : undefined;
    const from = (bound?.offset ?? 0) + offset;
    if (view && from + 64 <= view.byteLength)
      for (let at = 0; at < 16; at++) values[at] = view.getFloat32(from + 4 * at, true);
  }
  return uniforms.named;
}

function store(location: object, data: ArrayLike<number>, from: number, count: number): void {
  const values = locations.get(location)?.values;
  for (let index = 0; values && index < count; index++) values[index] = data[from + index] as number;
}

/** Mirrors the calls that set matrices and offsets. */
export function mirrorUniforms(prototype: object | undefined, gauges: GaugeRecorder): void {
  const mirror = (name: string, update: (location: object, ...args: never[]) => void): void =>
    afterMethod(prototype, name, (_self, _result, args) => update(...(args as [object])));
  const isNamed = (location: object, pattern: RegExp): boolean => pattern.test(locations.get(location)?.name ?? '');

  afterMethod<Gl, object | null>(prototype, 'getUniformLocation', (_self, location, args) => {
    if (!location) return;
    const [program, name] = args as [WebGLProgram, string];
    const { named } = recordOf(program);
    const values = named.get(name) ?? [];
    named.set(name, values);
    locations.set(location, { name, values });
  });
  mirror('uniformBlockBinding', (program, block: number, point: number) => {
    if (program) recordOf(program).bindings[block] = point;
  });
  mirror('uniformMatrix3fv', (location, _: boolean, data: number[], from = 0) => store(location, data, from, 9));
  mirror('uniformMatrix4fv', (location, _: boolean, data: number[], from = 0, length = 0) => {
    const isArray = (length || data.length - from) === 80 && isNamed(location, MATRIX_ARRAY);
    store(location, data, from + (isArray ? 64 : 0), 16);
  });
  mirror('uniform4fv', (location, data: number[], from = 0, length = 0) => {
    if ((length || data.length - from) === 16 && isNamed(location, MATRIX_OF_VECTORS)) store(location, data, from, 16);
    else if (isNamed(location, RECTANGLE)) store(location, data, from, 4);
  });
  mirror('uniform4f', (location, ...data: number[]) => isNamed(location, RECTANGLE) && store(location, data, 0, 4));
  function set(location: object, x: number, y?: number): void {
    if (y !== undefined) store(location, [x, y], 0, 2);
    if (gauges.isOn) gauges.readUniform(locations.get(location)?.name ?? '', x, y);
  }
  mirror('uniform1f', set);
  for (const size of [2, 3]) {
    mirror(`uniform${size}f`, set);
    mirror(`uniform${size}fv`, (location, data: number[], from = 0) => set(location, data[from] ?? 0, data[from + 1]));
  }
}
