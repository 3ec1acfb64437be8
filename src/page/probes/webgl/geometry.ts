import type { DisplayList } from '../tracking/display-list.ts';
import { lookId } from '../tracking/looks.ts';
import { layoutOf } from './program.ts';
import { Projector } from './projector.ts';
import { type Gl, type GlState, shadows } from './state.ts';

export interface DrawCall {
  mode: number;
  count: number;
  /** The first vertex, or with `indexType` the byte offset of the first index. */
  first: number;
  indexType?: number;
  instances?: number;
}

const [POINTS, TRIANGLES] = [0, 4];
const MAX_SPRITES = 3000;
const MESH_SAMPLES = 12;
/** For an instance or a point, whose size only its shader knows. */
const UNKNOWN_PX = 16;

/** What was uploaded as a texture, by size: a quad of that size most likely shows it. */
export const textureLooks = new Map<number, number>();
export const sizeKey = (width: number, height: number): number => Math.round(width) * 16_384 + Math.round(height);
const spriteLooks = new Map<number, number>();

/** Sizes are rounded to powers of two, so that a sprite which pulses or comes nearer keeps its look. */
function spriteLook(width: number, height: number): number {
  const wide = 32 - Math.clz32(width * 0.72);
  const high = 32 - Math.clz32(height * 0.72);
  const look = spriteLooks.get(wide * 64 + high) ?? lookId(`sprite ~${2 ** wide}x${2 ** high}`);
  spriteLooks.set(wide * 64 + high, look);
  return look;
}

const projector = new Projector();

/** Adds `count` vertices as one entity: at their mean, as large as their box, and turned as the first of them is. */
function addGroup(list: DisplayList, first: number, count: number, stride: number, meshLook?: number): void {
  projector.read(projector.vertexAt(first));
  const { x: firstX, y: firstY, z: firstZ } = projector;
  let sumX = firstX;
  let sumY = firstY;
  let sumZ = firstZ;
  let spanX = 0;
  let spanY = 0;
  let reach = 0;
  for (let order = 1; order < count; order++) {
    projector.read(projector.vertexAt(first + order * stride));
    sumX += projector.x;
    sumY += projector.y;
    sumZ += projector.z;
    spanX = Math.max(spanX, Math.abs(projector.x - firstX));
    spanY = Math.max(spanY, Math.abs(projector.y - firstY));
    reach = Math.max(reach, (projector.x - firstX) ** 2 + (projector.y - firstY) ** 2);
  }
  if (!projector.project(firstX, firstY, firstZ)) return;
  const { x: cornerX, y: cornerY } = projector;
  if (!projector.project(sumX / count, sumY / count, sumZ / count)) return;
  const { x, y, scaleX, scaleY } = projector;
  const width = spanX * scaleX;
  const height = spanY * scaleY;
  // A flipped sprite begins at another corner, and has not turned.
  const isUpright = Math.abs(2 * Math.abs(cornerX - x) - width) + Math.abs(2 * Math.abs(cornerY - y) - height) < 0.05;
  const angle = isUpright ? 0 : Math.atan2(cornerY - y, cornerX - x) + (3 * Math.PI) / 4;
  // The box of an entity that turns keeps changing, but its diagonal does not.
  const side = Math.sqrt((reach * scaleX * scaleY) / 2);
  const look =
    meshLook ??
    textureLooks.get(sizeKey(spanX, spanY)) ??
    textureLooks.get(sizeKey(width, height)) ??
    (isUpright ? spriteLook(width, height) : spriteLook(side, side));
  list.add(look, x, y, angle, width, height);
}

const corners = new Float64Array(6);

/** Whether two triangles touch. A lone one would put all that follow it out of step. */
function isJoined(first: number, isIndexed: boolean): boolean {
  for (let order = 0; order < 6; order++) {
    const vertex = projector.vertexAt(first + order);
    if (!isIndexed) projector.read(vertex);
    const corner = isIndexed ? vertex : projector.x * 65_537 + projector.y;
    if (order > 2 && (corner === corners[0] || corner === corners[1] || corner === corners[2])) return true;
    corners[order] = corner;
  }
  return false;
}

/** Adds what one draw call shows: each instance, each quad of a batch, or else the mesh as one entity. */
export function addDraw(gl: Gl, state: GlState, call: DrawCall, list: DisplayList): void {
  if (!state.program) return;
  const layout = layoutOf(gl, state.program, state);
  const { pointers, divisors, elements } = state.vertexArray;
  const perInstance = call.instances ? layout.instances.find((location) => divisors[location]) : undefined;
  const pointer = pointers[perInstance ?? layout.position];
  const shadow = pointer?.buffer ? shadows.get(pointer.buffer) : undefined;
  // Four numbers for a 2D instance are its place and its size, not a depth.
  const hasDepth =
    !!pointer && (perInstance === undefined ? pointer.size > 2 : pointer.size === 3 || pointer.stride === 64);
  projector.aim(gl.canvas, layout, pointer, shadow?.view, hasDepth);
  projector.index(call.first, call.indexType, elements ? shadows.get(elements)?.view : undefined);

  // Under a perspective, a buffer that is rewritten is a mesh that bends, such as a sea,
  // unless it is indexed quads: some 2D engines have a perspective too.
  const isFlat =
    !hasDepth ||
    layout.matrices.length < 2 ||
    projector.isParallel ||
    (!!call.indexType && call.count % 6 === 0 && call.count < 6000);
  if (perInstance !== undefined || call.mode === POINTS) {
    const isInstance = perInstance !== undefined;
    const look = lookId(isInstance ? 'instance' : 'point');
    const size = isInstance ? UNKNOWN_PX : 2;
    for (let order = 0; order < Math.min(isInstance ? (call.instances as number) : call.count, MAX_SPRITES); order++) {
      projector.read(isInstance ? order : projector.vertexAt(order));
      if (projector.project(projector.x, projector.y, projector.z))
        list.add(look, projector.x, projector.y, 0, size, size);
    }
  } else if (call.mode === TRIANGLES && shadow?.streamed && call.count >= 6 && isFlat) {
    const quads = Math.floor(call.count / 6);
    // Of a larger batch the end is kept: the level is drawn first, and what moves in it last.
    for (let first = 6 * Math.max(0, quads - MAX_SPRITES); first + 3 <= call.count; ) {
      const count = first + 6 <= call.count && isJoined(first, !!call.indexType) ? 6 : 3;
      addGroup(list, first, count, 1);
      first += count;
    }
  } else if (call.count > 0) {
    const samples = Math.min(call.count, MESH_SAMPLES);
    addGroup(
      list,
      0,
      samples,
      Math.floor(call.count / samples),
      call.count > 6 ? lookId(`mesh of ${call.count} vertices`) : undefined,
    );
  }
  projector.release();
}
