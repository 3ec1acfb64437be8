import { lookId } from './looks.ts';
import type { Picture } from './picture.ts';
import { type Layout, layoutOf, transform } from './webgl-program.ts';
import { type Gl, type GlState, type Pointer, shadows } from './webgl-state.ts';

export interface DrawCall {
  mode: number;
  count: number;
  /** The first vertex, or with `indexType` the byte offset of the first index. */
  first: number;
  indexType?: number;
  instances?: number;
}

const [POINTS, TRIANGLES, UNSIGNED_BYTE, UNSIGNED_SHORT, FLOAT] = [0, 4, 0x1401, 0x1403, 0x1406];
const MAX_SPRITES = 3000;
const MESH_SAMPLES = 12;
/** For an instance or a point, whose size only its shader knows. */
const UNKNOWN_PX = 16;

/** What was uploaded as a texture, by size: a quad of that size most likely shows it. */
export const textureLabels = new Map<number, string>();
export const sizeKey = (width: number, height: number): number => Math.round(width) * 16_384 + Math.round(height);
const spriteLooks = new Map<number, number>();

function spriteLook(width: number, height: number): number {
  const label = textureLabels.get(sizeKey(width, height));
  if (label) return lookId(label);
  // Sizes are rounded coarsely, so that a sprite which pulses or comes nearer keeps its look.
  const [wide, high] = [2 ** Math.round(Math.log2(width + 1)), 2 ** Math.round(Math.log2(height + 1))];
  const key = sizeKey(wide, high);
  const look = spriteLooks.get(key) ?? lookId(`sprite ~${wide}x${high}`);
  spriteLooks.set(key, look);
  return look;
}

const point = new Float64Array(4) as Float64Array & Record<0 | 1 | 2 | 3, number>;

function read(pointer: Pointer | undefined, view: DataView | undefined, vertex: number, depth: boolean): void {
  point.fill(0)[3] = 1;
  if (!pointer || !view || pointer.type !== FLOAT) return;
  const at = pointer.offset + vertex * (pointer.stride || pointer.size * 4);
  if (at + pointer.size * 4 > view.byteLength) return;
  for (let axis = 0; axis < Math.min(pointer.size, depth ? 3 : 2); axis++)
    point[axis] = view.getFloat32(at + axis * 4, true);
}

/** Takes `point` to the canvas's pixels. False when it is behind the camera. */
function project(layout: Layout, width: number, height: number): boolean {
  transform(point, layout);
  layout.clips ??= Math.abs(point[0]) + Math.abs(point[1]) <= 3;
  if (!layout.clips) return true;
  if (point[3] <= 1e-6) return false;
  point[0] = ((point[0] / point[3] + 1) * width) / 2;
  point[1] = ((1 - point[1] / point[3]) * height) / 2;
  return Math.abs(point[0]) + Math.abs(point[1]) < 8 * (width + height);
}

/** Adds what one draw call shows: each instance, each quad of a batch, or else the mesh as one thing. */
export function addDraw(gl: Gl, state: GlState, call: DrawCall, picture: Picture): void {
  if (!state.program) return;
  const layout = layoutOf(gl, state.program);
  const { width, height } = gl.canvas;
  const { pointers, divisors, elements } = state.vertexArray;

  const perInstance = call.instances ? layout.instances.find((location) => divisors[location]) : undefined;
  const pointer = pointers[perInstance ?? layout.position];
  const shadow = pointer?.buffer ? shadows.get(pointer.buffer) : undefined;
  const view = shadow?.view;
  if (perInstance !== undefined || call.mode === POINTS) {
    const [first, count] = perInstance === undefined ? [call.first, call.count] : [0, call.instances as number];
    const look = lookId(perInstance === undefined ? 'point' : 'instance');
    for (let index = 0; index < Math.min(count, MAX_SPRITES); index++) {
      // Four numbers for a 2D instance are its place and its size.
      read(pointer, view, first + index, pointer?.size === 3 || (pointer?.stride ?? 0) === 64);
      const size = perInstance === undefined ? 2 : UNKNOWN_PX;
      if (project(layout, width, height)) picture.add(look, point[0], point[1], 0, size, size, false);
    }
    return;
  }

  const indexes = call.indexType && elements ? shadows.get(elements)?.view : undefined;
  const indexBytes = call.indexType === UNSIGNED_BYTE ? 1 : call.indexType === UNSIGNED_SHORT ? 2 : 4;
  function vertexAt(order: number): number {
    if (!call.indexType) return call.first + order;
    const at = call.first + order * indexBytes;
    if (!indexes || at + indexBytes > indexes.byteLength) return 0;
    return indexBytes === 1
      ? indexes.getUint8(at)
      : indexBytes === 2
        ? indexes.getUint16(at, true)
        : indexes.getUint32(at, true);
  }

  function addGroup(first: number, count: number, stride: number, look?: number): void {
    let [sumX, sumY, firstX, firstY, left, right, top, bottom] = [0, 0, 0, 0, Infinity, -Infinity, Infinity, -Infinity];
    let [modelX, modelY, spanX, spanY] = [0, 0, 0, 0];
    for (let order = 0; order < count; order++) {
      read(pointer, view, vertexAt(first + order * stride), true);
      if (order === 0) [modelX, modelY] = [point[0], point[1]];
      spanX = Math.max(spanX, Math.abs(point[0] - modelX));
      spanY = Math.max(spanY, Math.abs(point[1] - modelY));
      if (!project(layout, width, height)) return;
      const [x, y] = [point[0], point[1]];
      if (order === 0) [firstX, firstY] = [x, y];
      sumX += x;
      sumY += y;
      [left, right, top, bottom] = [Math.min(left, x), Math.max(right, x), Math.min(top, y), Math.max(bottom, y)];
    }
    const [x, y] = [sumX / count, sumY / count];
    const known =
      look ??
      (textureLabels.has(sizeKey(spanX, spanY)) ? spriteLook(spanX, spanY) : spriteLook(right - left, bottom - top));
    // Modulo a quarter turn's worth of flips, the first corner tells how a sprite is turned.
    const upright = Math.abs(firstX - left) < 1e-3 || Math.abs(firstX - right) < 1e-3;
    const square = upright && (Math.abs(firstY - top) < 1e-3 || Math.abs(firstY - bottom) < 1e-3);
    picture.add(
      known,
      x,
      y,
      square ? 0 : Math.atan2(firstY - y, firstX - x) + (3 * Math.PI) / 4,
      right - left,
      bottom - top,
      false,
    );
  }

  // Under a perspective, a buffer that is rewritten is a mesh that bends, such as a sea.
  const isFlat =
    layout.matrices.every((matrix) => matrix.length === 9 || matrix[11] === 0) ||
    layout.matrices.length < 2 ||
    pointer?.size === 2;
  if (call.mode === TRIANGLES && shadow?.streamed && call.count >= 6 && isFlat) {
    const quads = Math.floor(call.count / 6);
    // Of a larger batch the end is kept: the level is drawn first, and what moves in it last.
    for (let quad = Math.max(0, quads - MAX_SPRITES); quad < quads; quad++) addGroup(quad * 6, 6, 1);
  } else if (call.count > 0) {
    const samples = Math.min(call.count, MESH_SAMPLES);
    addGroup(
      0,
      samples,
      Math.floor(call.count / samples),
      call.count > 6 ? lookId(`mesh of ${call.count} vertices`) : undefined,
    );
  }
}
