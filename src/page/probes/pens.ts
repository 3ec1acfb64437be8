import type { Clock } from '../clock/clock.ts';
import type { Native } from '../patch.ts';
import type { RasterPolicy } from './easel.ts';
import { type Context2d, Pen } from './pen.ts';

/** Calls are dropped only on a large canvas that is wiped this often, this close together: the next picture mends it. */
const COVERS_TO_DROP = 6;
const COVER_GAP_MS = 120;
const DROP_AREA_PX = 40_000;

/** The pens of one kind of 2D context. It decides which calls reach a context, and brings one that missed some up to date. */
export class Pens {
  readonly #clock: Clock;
  readonly #rasterPolicy: RasterPolicy;
  readonly #byCanvas: WeakMap<object, Pen>;
  readonly #natives: Record<'save' | 'setTransform' | 'fillStyle' | 'strokeStyle' | 'globalAlpha', Native>;
  #context: Context2d | undefined;
  #pen: Pen | undefined;

  /** `prototype` must not be patched yet. */
  constructor(clock: Clock, rasterPolicy: RasterPolicy, byCanvas: WeakMap<object, Pen>, prototype: object) {
    this.#clock = clock;
    this.#rasterPolicy = rasterPolicy;
    this.#byCanvas = byCanvas;
    const native = (name: string): Native => {
      const { set, value } = Object.getOwnPropertyDescriptor(prototype, name) as PropertyDescriptor;
      return set ?? value;
    };
    this.#natives = {
      save: native('save'),
      setTransform: native('setTransform'),
      fillStyle: native('fillStyle'),
      strokeStyle: native('strokeStyle'),
      globalAlpha: native('globalAlpha'),
    };
  }

  of(context: Context2d): Pen {
    return context === this.#context ? (this.#pen as Pen) : this.#take(context);
  }

  /** Lets go of the context that was last seen. */
  release(): void {
    this.#context = this.#pen = undefined;
  }

  /** Whether a call is to reach the context, which is then as the pen has it. */
  reaches(context: Context2d, pen: Pen): boolean {
    if (this.#clock.nowMs > pen.dropsUntilMs || this.#rasterPolicy.painting) {
      if (pen.behind) this.catchUp(context, pen);
      return true;
    }
    if (!pen.spoilt) this.#rasterPolicy.spoil(context.canvas);
    pen.spoilt = pen.behind = true;
    return false;
  }

  catchUp(context: Context2d, pen: Pen): void {
    if (!pen.behind) return;
    pen.behind = false;
    this.paySaves(context, pen);
    const { setTransform, fillStyle, strokeStyle, globalAlpha } = this.#natives;
    const { a, b, c, d, e, f, fill, stroke, alpha } = pen.grip;
    setTransform.call(context, a, b, c, d, e, f);
    fillStyle.call(context, fill);
    strokeStyle.call(context, stroke);
    globalAlpha.call(context, alpha);
  }

  /** Before a change to the context that the pen does not keep, so that a restore undoes it. */
  paySaves(context: Context2d, pen: Pen): void {
    for (; pen.owedSaves > 0; pen.owedSaves--) this.#natives.save.call(context);
  }

  #take(context: Context2d): Pen {
    const { canvas } = context;
    this.#pen = this.#byCanvas.get(canvas);
    if (!this.#pen) {
      this.#pen = new Pen(canvas);
      this.#byCanvas.set(canvas, this.#pen);
    }
    this.#context = context;
    return this.#pen;
  }
}

/** Notes that the whole canvas has been drawn over. */
export function wipe(pen: Pen, nowMs: number): void {
  if (nowMs > pen.coveredMs) pen.covers = nowMs - pen.coveredMs <= COVER_GAP_MS ? pen.covers + 1 : 0;
  pen.coveredMs = nowMs;
  const drops = pen.covers >= COVERS_TO_DROP && pen.canvasWidth * pen.canvasHeight >= DROP_AREA_PX;
  pen.dropsUntilMs = drops ? nowMs + COVER_GAP_MS : -Infinity;
  if (pen.surface.writing.size > 0) pen.surface.writing.clear();
}
