import { type Ink, inkOf } from './ink.ts';
import { Picture } from './picture.ts';
import { Surface } from './surface.ts';

export type Context2d = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** The looks of a path's parts. */
export const ANGULAR = 0;
export const ROUND = 1;
/** A game that saves more often than it restores never comes back to its older states. */
const MAX_SAVED = 256;

/** What `save` keeps, as far as it says where and in what a thing is drawn. */
class Grip {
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
  fillInk: Ink | undefined;

  copy(from: Grip): void {
    this.a = from.a;
    this.b = from.b;
    this.c = from.c;
    this.d = from.d;
    this.e = from.e;
    this.f = from.f;
    this.alpha = from.alpha;
    this.fill = from.fill;
    this.stroke = from.stroke;
    this.fillInk = from.fillInk;
  }
}

/** The drawing state of a 2D context, kept in script because each call to the context is slow. */
export class Pen {
  readonly grip = new Grip();
  readonly surface: Surface;
  /** The path so far, an item for each subpath. */
  readonly path = new Picture();
  /** The open polygon: its points' count, sum, first point and bounds. */
  points = 0;
  sumX = 0;
  sumY = 0;
  firstX = 0;
  firstY = 0;
  spanX = 0;
  spanY = 0;
  /** How many pictures in a row began by covering the whole canvas, and when the last did. */
  covers = 0;
  coveredMs = -Infinity;
  /** Until then the next picture is sure to mend what is left out of this one. */
  dropsUntilMs = -Infinity;
  spoilt = false;
  /** The context has missed a change of the grip. */
  behind = false;
  /** The context has missed a part of the path. */
  pathMissed = false;
  /** The saves that the context has missed, and that are not yet restored. */
  owedSaves = 0;
  canvasWidth: number;
  canvasHeight: number;
  readonly #saved: Grip[] = [];
  #depth = 0;

  constructor(canvas: Context2d['canvas']) {
    this.surface = new Surface('canvas', canvas);
    this.canvasWidth = canvas.width;
    this.canvasHeight = canvas.height;
  }

  set(a: number, b: number, c: number, d: number, e: number, f: number): void {
    if (!Number.isFinite(a + b + c + d + e + f)) return;
    const { grip } = this;
    grip.a = a;
    grip.b = b;
    grip.c = c;
    grip.d = d;
    grip.e = e;
    grip.f = f;
  }

  multiply(a: number, b: number, c: number, d: number, e: number, f: number): void {
    const { grip } = this;
    this.set(
      grip.a * a + grip.c * b,
      grip.b * a + grip.d * b,
      grip.a * c + grip.c * d,
      grip.b * c + grip.d * d,
      this.x(e, f),
      this.y(e, f),
    );
  }

  x(x: number, y: number): number {
    return this.grip.a * x + this.grip.c * y + this.grip.e;
  }

  y(x: number, y: number): number {
    return this.grip.b * x + this.grip.d * y + this.grip.f;
  }

  /** Taken from the y axis, which a sprite that turns to face left does not flip. */
  get angle(): number {
    const { c, d } = this.grip;
    return c === 0 ? 0 : Math.atan2(-c, d);
  }

  get scale(): number {
    const { c, d } = this.grip;
    return c === 0 ? Math.abs(d) : Math.sqrt(c * c + d * d);
  }

  get fillInk(): Ink {
    this.grip.fillInk ??= inkOf(this.grip.fill);
    return this.grip.fillInk;
  }

  save(): void {
    const at = this.#depth++ % MAX_SAVED;
    this.#saved[at] ??= new Grip();
    this.#saved[at].copy(this.grip);
  }

  restore(): void {
    if (this.#depth > 0) this.grip.copy(this.#saved[--this.#depth % MAX_SAVED] as Grip);
  }

  reset(canvas: Context2d['canvas']): void {
    this.grip.copy(new Grip());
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

  /** Adds a thing, given by its centre in the game's own coordinates, to a picture or to the path. */
  place(picture: Picture, look: number, x: number, y: number, width: number, height: number, opacity = 1): void {
    const { scale } = this;
    picture.add(
      look,
      this.x(x, y),
      this.y(x, y),
      this.angle,
      Math.abs(width) * scale,
      Math.abs(height) * scale,
      opacity,
    );
  }
}
