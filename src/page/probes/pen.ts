import { lookId } from './looks.ts';
import { Surface } from './stage.ts';

export type Context2d = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** A fill or stroke style, as looks. */
export interface Ink {
  box: number;
  circle: number;
  shape: number;
  faint: boolean;
}

const MAX_INKS = 2000;
const MAX_SAVED = 256;
const MAX_COLOUR_LENGTH = 26;
const inks = new Map<unknown, Ink>();

function plain(colour: string): string {
  if (colour[3] !== 'a') return 'mixed colour';
  const comma = colour.lastIndexOf(',');
  return `${comma < MAX_COLOUR_LENGTH ? colour.slice(0, comma) : 'rgba(…,…,…'},${Number.parseFloat(colour.slice(comma + 1)) < 0.9 ? 0 : 1})`;
}

export function inkOf(style: unknown): Ink {
  // A colour that is worked out to many digits is another in each frame.
  const key = typeof style !== 'string' ? 'gradient' : style.length > MAX_COLOUR_LENGTH ? plain(style) : style;
  let ink = inks.get(key);
  if (!ink) {
    // A fading thing keeps its look.
    const [, colour = key, alpha = '1'] = /^((?:rgb|hsl)a?\([^,]+,[^,]+,[^,]+),([^,]+)\)$/.exec(key) ?? [];
    const name = colour === key ? key : `${colour.replace('a(', '(')})`;
    ink = {
      box: lookId(`${name} box`),
      circle: lookId(`${name} circle`),
      shape: lookId(`${name} shape`),
      faint: Number(alpha) < 0.9,
    };
    if (inks.size >= MAX_INKS) inks.clear();
    inks.set(key, ink);
  }
  return ink;
}

/** The drawing state of a 2D context, kept in script because reading it back from the context is slow. */
export class Pen {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;
  alpha = 1;
  fill: unknown = '#000';
  stroke: unknown = '#000';
  readonly surface: Surface;
  /** The path so far: x, y, angle, width, height and whether it is round, for each subpath. */
  readonly path: number[] = [];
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
  spoilt = false;
  canvasWidth: number;
  canvasHeight: number;
  readonly #saved: unknown[] = [];

  constructor(canvas: Context2d['canvas']) {
    this.surface = new Surface('canvas', canvas);
    this.canvasWidth = canvas.width;
    this.canvasHeight = canvas.height;
  }

  set(a: number, b: number, c: number, d: number, e: number, f: number): void {
    if (!Number.isFinite(a + b + c + d + e + f)) return;
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.e = e;
    this.f = f;
  }

  multiply(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.set(
      this.a * a + this.c * b,
      this.b * a + this.d * b,
      this.a * c + this.c * d,
      this.b * c + this.d * d,
      this.x(e, f),
      this.y(e, f),
    );
  }

  x(x: number, y: number): number {
    return this.a * x + this.c * y + this.e;
  }

  y(x: number, y: number): number {
    return this.b * x + this.d * y + this.f;
  }

  /** Taken from the y axis, which a sprite that turns to face left does not flip. */
  get angle(): number {
    return this.c === 0 ? 0 : Math.atan2(-this.c, this.d);
  }

  get scale(): number {
    return this.c === 0 ? Math.abs(this.d) : Math.sqrt(this.c * this.c + this.d * this.d);
  }

  save(): void {
    if (this.#saved.length < MAX_SAVED)
      this.#saved.push([this.a, this.b, this.c, this.d, this.e, this.f, this.alpha, this.fill, this.stroke]);
  }

  restore(): void {
    const saved = this.#saved.pop() as
      | [number, number, number, number, number, number, number, unknown, unknown]
      | undefined;
    if (saved) [this.a, this.b, this.c, this.d, this.e, this.f, this.alpha, this.fill, this.stroke] = saved;
  }

  reset(canvas: Context2d['canvas']): void {
    this.set(1, 0, 0, 1, 0, 0);
    this.alpha = 1;
    this.fill = this.stroke = '#000';
    this.#saved.length = 0;
    this.canvasWidth = canvas.width;
    this.canvasHeight = canvas.height;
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
      this.path.push(x, y, Math.atan2(this.firstY - y, this.firstX - x), this.spanX, this.spanY, 0);
    }
    this.points = 0;
  }

  addFigure(x: number, y: number, width: number, height: number, round: boolean): void {
    this.path.push(
      this.x(x, y),
      this.y(x, y),
      this.angle,
      Math.abs(width) * this.scale,
      Math.abs(height) * this.scale,
      round ? 1 : 0,
    );
  }
}
