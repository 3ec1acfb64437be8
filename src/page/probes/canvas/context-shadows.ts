import type { Clock } from '../../clock/clock.ts';
import type { Native } from '../../patch.ts';
import type { RasterPolicy } from '../raster-policy.ts';
import { type Context2d, ContextShadow } from './context-shadow.ts';

/** Calls are dropped only on a large canvas that is wiped this often, this close together: the next frame mends it. */
const COVERS_TO_DROP = 6;
const COVER_GAP_MS = 120;
const DROP_AREA_PX = 40_000;

/** The shadows of one kind of 2D context. It decides which calls reach a context, and brings one that missed some up to date. */
export class ContextShadows {
  readonly #clock: Clock;
  readonly #rasterPolicy: RasterPolicy;
  readonly #byCanvas: WeakMap<object, ContextShadow>;
  readonly #natives: Record<'save' | 'setTransform' | 'fillStyle' | 'strokeStyle' | 'globalAlpha', Native>;
  #context: Context2d | undefined;
  #shadow: ContextShadow | undefined;

  /** `prototype` must not be patched yet. */
  constructor(clock: Clock, rasterPolicy: RasterPolicy, byCanvas: WeakMap<object, ContextShadow>, prototype: object) {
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

  of(context: Context2d): ContextShadow {
    return context === this.#context ? (this.#shadow as ContextShadow) : this.#take(context);
  }

  /** Lets go of the context that was last seen. */
  release(): void {
    this.#context = this.#shadow = undefined;
  }

  /** Whether a call is to reach the context, which is then as the shadow has it. */
  reaches(context: Context2d, shadow: ContextShadow): boolean {
    if (this.#clock.nowMs > shadow.dropsUntilMs || this.#rasterPolicy.painting) {
      if (shadow.behind) this.catchUp(context, shadow);
      return true;
    }
    if (!shadow.spoilt) this.#rasterPolicy.spoil(context.canvas);
    shadow.spoilt = shadow.behind = true;
    return false;
  }

  catchUp(context: Context2d, shadow: ContextShadow): void {
    if (!shadow.behind) return;
    shadow.behind = false;
    this.paySaves(context, shadow);
    const { setTransform, fillStyle, strokeStyle, globalAlpha } = this.#natives;
    const { a, b, c, d, e, f, fill, stroke, alpha } = shadow.state;
    setTransform.call(context, a, b, c, d, e, f);
    fillStyle.call(context, fill);
    strokeStyle.call(context, stroke);
    globalAlpha.call(context, alpha);
  }

  /** Before a change to the context that the shadow does not keep, so that a restore undoes it. */
  paySaves(context: Context2d, shadow: ContextShadow): void {
    for (; shadow.owedSaves > 0; shadow.owedSaves--) this.#natives.save.call(context);
  }

  #take(context: Context2d): ContextShadow {
    const { canvas } = context;
    this.#shadow = this.#byCanvas.get(canvas);
    if (!this.#shadow) {
      this.#shadow = new ContextShadow(canvas);
      this.#byCanvas.set(canvas, this.#shadow);
    }
    this.#context = context;
    return this.#shadow;
  }
}

/** Notes that the whole canvas has been drawn over. */
export function wipe(shadow: ContextShadow, nowMs: number): void {
  if (nowMs > shadow.coveredMs) shadow.covers = nowMs - shadow.coveredMs <= COVER_GAP_MS ? shadow.covers + 1 : 0;
  shadow.coveredMs = nowMs;
  const drops = shadow.covers >= COVERS_TO_DROP && shadow.canvasWidth * shadow.canvasHeight >= DROP_AREA_PX;
  shadow.dropsUntilMs = drops ? nowMs + COVER_GAP_MS : -Infinity;
  if (shadow.surface.writing.size > 0) shadow.surface.writing.clear();
}
