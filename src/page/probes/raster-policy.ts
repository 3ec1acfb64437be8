import type { Realm } from '../realm.ts';

/** Decides whether draws are rasterised. Nobody looks at most frames, and software rendering is what takes the time. */
export class RasterPolicy {
  painting: boolean;
  /**
   * The game read the pixels of a canvas that had missed draws. This run is spoilt, and later ones must paint. A picture
   * that it only saves, as a screenshot key does, has no part in play.
   */
  readBack = false;
  /** How many frames have ended since a screenshot was asked for. */
  framesPainted = 0;
  readonly always: boolean;
  readonly #stale = new WeakSet<object>();

  constructor({ options }: Realm) {
    this.always = options.paint;
    this.painting = options.paint;
  }

  setPaint(paint: boolean): void {
    this.painting = paint || this.always || this.readBack;
    this.framesPainted = 0;
  }

  /** The canvas has missed a draw. */
  spoil(canvas: object): void {
    this.#stale.add(canvas);
  }

  copied(from: object, to: object): void {
    if (this.#stale.has(from)) this.#stale.add(to);
  }

  read(canvas: object): void {
    if (this.#stale.has(canvas)) this.readBack = this.painting = true;
  }
}
