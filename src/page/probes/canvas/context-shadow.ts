import { DisplayList } from '../tracking/display-list.ts';
import { Surface } from '../tracking/surface.ts';
import { type PaintStyle, paintStyleOf } from './paint-style.ts';

export type Context2d = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** The looks of a path's parts. */
export const ANGULAR = 0;
export const ROUND = 1;
/** A game that saves more often than it restores never comes back to its older states. */
const MAX_SAVED = 256;

/** What `save` keeps, as far as it says where and in what an entity is drawn. */
class DrawState {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;
  alpha = 1;
  fill: unknown = '#000';
  stroke: unknown = '#000';
  /** Worked out when first asked for. */
  fillPaint: PaintStyle | undefined;

  copy(from: DrawState): void {
    this.a = from.a;
    this.b = from.b;
    this.c = from.c;
    this.d = from.d;
    this.e = from.e;
    this.f = from.f;
    this.alpha = from.alpha;
    this.fill = from.fill;
    this.stroke = from.stroke;
    this.fillPaint = from.fillPaint;
  }
}

/** The drawing state of a 2D context, kept in script because each call to the context is slow. */
export class ContextShadow {
  readonly state = new DrawState();
  readonly surface: Surface;
  /** The path so far, an item for each subpath. */
  readonly path = new DisplayList();
  /** The open polygon: its points' count, sum, first point and bounds. */
  points = 0;
  sumX = 0;
  sumY = 0;
  firstX = 0;
  firstY = 0;
  spanX = 0;
  spanY = 0;
  /** How many frames in a row began by covering the whole canvas, and when the last did. */
  covers = 0;
  coveredMs = -Infinity;
  /** Until then the next frame is sure to mend what is left out of this one. */
  dropsUntilMs = -Infinity;
  spoilt = false;
  /** The context has missed a change of the draw state. */
  behind = false;
  /** The context has missed a part of the path. */
  pathMissed = false;
  /** The saves that the context has missed, and that are not yet restored. */
  owedSaves = 0;
  canvasWidth: number;
  canvasHeight: number;
  readonly #saved: DrawState[] = [];
  #depth = 0;

  constructor(canvas: Context2d['canvas']) {
    this.surface = new Surface('canvas', canvas);
    this.canvasWidth = canvas.width;
    this.canvasHeight = canvas.height;
  }

  set(a: number, b: number, c: number, d: number, e: number, f: number): void {
    if (!Number.isFinite(a + b + c + d + e + f)) return;
    const { state } = this;
    state.a = a;
    state.b = b;
    state.c = c;
    state.d = d;
    state.e = e;
    state.f = f;
  }

  multiply(a: number, b: number, c: number, d: number, e: number, f: number): void {
    const { state } = this;
    this.set(
      state.a * a + state.c * b,
      state.b * a + state.d * b,
      state.a * c + state.c * d,
      state.b * c + state.d * d,
      this.x(e, f),
      this.y(e, f),
    );
  }

  x(x: number, y: number): number {
    return this.state.a * x + this.state.c * y + this.state.e;
  }

  y(x: number, y: number): number {
    return this.state.b * x + this.state.d * y + this.state.f;
  }

  /** Taken from the y axis, which a sprite that turns to face left does not flip. */
  get angle(): number {
    const { c, d } = this.state;
    return c === 0 ? 0 : Math.atan2(-c, d);
  }

  get scale(): number {
    const { c, d } = this.state;
    return c === 0 ? Math.abs(d) : Math.sqrt(c * c + d * d);
  }

  get fillPaint(): PaintStyle {
    this.state.fillPaint ??= paintStyleOf(this.state.fill);
    return this.state.fillPaint;
  }

  save(): void {
    const at = this.#depth++ % MAX_SAVED;
    this.#saved[at] ??= new DrawState();
    this.#saved[at].copy(this.state);
  }

  restore(): void {
    if (this.#depth > 0) this.state.copy(this.#saved[--this.#depth % MAX_SAVED] as DrawState);
  }

  reset(canvas: Context2d['canvas']): void {
    this.state.copy(new DrawState());
    this.#depth = this.owedSaves = 0;
    this.beginPath();
    this.canvasWidth = canvas.width;
    this.canvasHeight = canvas.height;
  }

  beginPath(): void {
    this.path.count = this.points = 0;
    this.pathMissed = false;
  }

  addPoint(localX: number, localY: number): void {
    const x = this.x(localX, localY);
    const y = this.y(localX, localY);
    if (this.points++ === 0) {
      this.firstX = x;
      this.firstY = y;
      this.sumX = this.sumY = this.spanX = this.spanY = 0;
    }
    this.sumX += x;
    this.sumY += y;
    this.spanX = Math.max(this.spanX, Math.abs(x - this.firstX));
    this.spanY = Math.max(this.spanY, Math.abs(y - this.firstY));
  }

  /** A polygon stands at the mean of its points, and points to its first. A lone `moveTo` is nothing. */
  closePolygon(): void {
    if (this.points > 1) {
      const x = this.sumX / this.points;
      const y = this.sumY / this.points;
      this.path.add(ANGULAR, x, y, Math.atan2(this.firstY - y, this.firstX - x), this.spanX, this.spanY);
    }
    this.points = 0;
  }

  /** Adds an entity, given by its centre in the game's own coordinates, to a display list or to the path. */
  place(list: DisplayList, look: number, x: number, y: number, width: number, height: number, opacity = 1): void {
    const { scale } = this;
    list.add(look, this.x(x, y), this.y(x, y), this.angle, Math.abs(width) * scale, Math.abs(height) * scale, opacity);
  }
}
