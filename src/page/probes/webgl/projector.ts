import { combine, type Layout } from './program.ts';
import type { Pointer } from './state.ts';

const [UNSIGNED_BYTE, UNSIGNED_SHORT, FLOAT] = [0x1401, 0x1403, 0x1406];
/** What lies this many canvases away is out of the game. */
const FAR = 8;
/** With no matrix, this many points decide between clip space and pixels. */
const VOTES = 400;
const NOTHING = new DataView(new ArrayBuffer(0));

/** Reads one draw call's vertices and takes them to the canvas's pixels. Results are left in fields: it makes no garbage. */
export class Projector {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  /** Pixels for a unit of the model, at the point last projected. */
  scaleX = 0.5;
  scaleY = 0.5;
  #layout!: Layout;
  #matrix!: ReturnType<typeof combine>;
  #vertices: DataView = NOTHING;
  #indexes: DataView = NOTHING;
  #offset = 0;
  #stride = 0;
  #hasDepth = false;
  #first = 0;
  #indexBytes = 0;
  #width = 0;
  #height = 0;
  #stretchX = 0.5;
  #stretchY = 0.5;

  aim(
    { width, height }: { width: number; height: number },
    layout: Layout,
    pointer: Pointer | undefined,
    vertices: DataView | undefined,
    hasDepth: boolean,
  ): void {
    const matrix = combine(layout);
    this.#layout = layout;
    this.#matrix = matrix;
    this.#vertices = (pointer?.type === FLOAT && pointer.size > 1 && vertices) || NOTHING;
    this.#offset = pointer?.offset ?? 0;
    this.#stride = pointer ? pointer.stride || pointer.size * 4 : 0;
    this.#hasDepth = hasDepth;
    this.#width = width;
    this.#height = height;
    this.#stretchX = Math.hypot(matrix[0], (matrix[1] * height) / width);
    this.#stretchY = Math.hypot((matrix[4] * width) / height, matrix[5]);
  }

  index(first: number, indexType: number | undefined, indexes: DataView | undefined): void {
    this.#first = first;
    this.#indexes = indexes ?? NOTHING;
    this.#indexBytes = !indexType ? 0 : indexType === UNSIGNED_BYTE ? 1 : indexType === UNSIGNED_SHORT ? 2 : 4;
  }

  /** Lets go of the game's buffers. */
  release(): void {
    this.#vertices = this.#indexes = NOTHING;
  }

  get isParallel(): boolean {
    return this.#matrix[3] === 0 && this.#matrix[7] === 0 && this.#matrix[11] === 0;
  }

  vertexAt(order: number): number {
    const bytes = this.#indexBytes;
    if (bytes === 0) return this.#first + order;
    const at = this.#first + order * bytes;
    const indexes = this.#indexes;
    if (at + bytes > indexes.byteLength) return 0;
    return bytes === 2 ? indexes.getUint16(at, true) : bytes === 4 ? indexes.getUint32(at, true) : indexes.getUint8(at);
  }

  /** A vertex that cannot be read is the model's origin. */
  read(vertex: number): void {
    const vertices = this.#vertices;
    const at = this.#offset + vertex * this.#stride;
    const isKnown = at + (this.#hasDepth ? 12 : 8) <= vertices.byteLength;
    this.x = isKnown ? vertices.getFloat32(at, true) : 0;
    this.y = isKnown ? vertices.getFloat32(at + 4, true) : 0;
    this.z = isKnown && this.#hasDepth ? vertices.getFloat32(at + 8, true) : 0;
  }

  /** False for a point behind the camera or far outside the view. */
  project(x: number, y: number, z: number): boolean {
    const m = this.#matrix;
    this.x = m[0] * x + m[4] * y + m[8] * z + m[12];
    this.y = m[1] * x + m[5] * y + m[9] * z + m[13];
    const layout = this.#layout;
    if (layout.matrices.length === 0 && layout.points < VOTES) {
      layout.points++;
      if (Math.abs(this.x) + Math.abs(this.y) > 3) layout.farPoints++;
    }
    if (layout.farPoints > 0.6 * layout.points || (layout.farPoints > 0 && layout.hasViewport)) {
      this.scaleX = this.scaleY = 1;
      return true;
    }
    const w = m[3] * x + m[7] * y + m[11] * z + m[15];
    if (w <= 1e-6) return false;
    this.x = ((this.x / w + 1) * this.#width) / 2;
    this.y = ((1 - this.y / w) * this.#height) / 2;
    this.scaleX = (this.#stretchX * this.#width) / 2 / w;
    this.scaleY = (this.#stretchY * this.#height) / 2 / w;
    return Math.abs(this.x) + Math.abs(this.y) < FAR * (this.#width + this.#height);
  }
}
