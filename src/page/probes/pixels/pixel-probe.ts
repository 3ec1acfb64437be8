import type { DrawRecorder } from '../tracking/draw-recorder.ts';
import { lookId } from '../tracking/looks.ts';
import { Surface } from '../tracking/surface.ts';

/** A framebuffer is thinned to at most this many cells across. */
const MAX_COLUMNS = 200;
const MIN_CELLS = 3;
/** A patch that fills more of the frame than this is its background. */
const BACKGROUND_SHARE = 0.25;

/** The pixel probe for games that draw in their own memory: each patch of one colour is an entity. */
export class PixelProbe {
  readonly #draws: DrawRecorder;
  readonly #surfaces = new WeakMap<object, Surface>();
  #cells = new Int32Array(0);
  #queue = new Int32Array(0);

  constructor(draws: DrawRecorder) {
    this.#draws = draws;
  }

  show(
    canvas: HTMLCanvasElement | OffscreenCanvas,
    rgba: Uint8Array | Uint8ClampedArray,
    width: number,
    height: number,
  ): void {
    const surface = this.#surfaces.get(canvas) ?? new Surface('pixels', canvas);
    this.#surfaces.set(canvas, surface);
    if (!this.#draws.wants(surface)) return;
    const list = this.#draws.draw(surface);
    list.count = 0;

    const pitch = Math.ceil(width / MAX_COLUMNS);
    const columns = Math.floor(width / pitch);
    const total = columns * Math.floor(height / pitch);
    const cells = this.#thin(rgba, width, pitch, columns, total);
    const queue = this.#queue;
    const scale = (pitch * canvas.width) / width;
    for (let seed = 0; seed < total; seed++) {
      const colour = cells[seed] as number;
      if (colour < 0) continue;
      let size = 0;
      const visit = (cell: number): void => {
        if (cells[cell] !== colour) return;
        cells[cell] = -1;
        queue[size++] = cell;
      };
      visit(seed);
      let [left, right, bottom] = [columns, 0, seed];
      for (let next = 0; next < size; next++) {
        const cell = queue[next] as number;
        const column = cell % columns;
        if (column < left) left = column;
        if (column > right) right = column;
        if (cell > bottom) bottom = cell;
        if (column > 0) visit(cell - 1);
        if (column < columns - 1) visit(cell + 1);
        if (cell >= columns) visit(cell - columns);
        if (cell + columns < total) visit(cell + columns);
      }
      const top = Math.floor(seed / columns);
      const foot = Math.floor(bottom / columns);
      // A patch that the edge cuts off has a centre that moves at half its speed.
      const cutOff = top === 0 || left === 0 || right === columns - 1 || bottom + columns >= total;
      if (size < MIN_CELLS || size > total * BACKGROUND_SHARE || (cutOff && size < total / 400)) continue;
      const look = lookId(`#${colour.toString(16).padStart(6, '0')} patch`);
      list.add(
        look,
        ((left + right + 1) / 2) * scale,
        ((top + foot + 1) / 2) * scale,
        0,
        (right - left + 1) * scale,
        (foot - top + 1) * scale,
      );
    }
  }

  #thin(rgba: ArrayLike<number>, width: number, pitch: number, columns: number, total: number): Int32Array {
    if (this.#cells.length < total) [this.#cells, this.#queue] = [new Int32Array(total), new Int32Array(total)];
    const cells = this.#cells;
    for (let cell = 0, row = 0; cell < total; row += pitch) {
      for (let column = 0, at = row * width * 4; column < columns; column++, at += pitch * 4) {
        cells[cell++] = ((rgba[at] as number) << 16) | ((rgba[at + 1] as number) << 8) | (rgba[at + 2] as number);
      }
    }
    return cells;
  }
}
