import type { Clock } from '../clock/clock.ts';
import { imageLabel, lookId } from './looks.ts';

const MAX_CUTS = 500;

/** An image that is drawn from. Its size is slow to read, so it is read once for each moment of game time. */
export class Sheet {
  width = 0;
  height = 0;
  /** It is no image element, so it may be a canvas. */
  isDrawn = false;
  /** It is missing or broken, and drawing it may throw. */
  isUnusable = true;
  readMs = Number.NaN;
  readonly #looks = new Map<number, number>();
  #lastCut = -1;
  #lastLook = 0;

  /** The look of a piece of this size. */
  lookOf(image: object, width: number, height: number): number {
    const cut = (width | 0) * 16_384 + (height | 0);
    if (cut !== this.#lastCut) {
      this.#lastCut = cut;
      this.#lastLook = this.#looks.get(cut) ?? lookId(`${imageLabel(image)} ${width | 0}x${height | 0}`);
      if (this.#looks.size < MAX_CUTS) this.#looks.set(cut, this.#lastLook);
    }
    return this.#lastLook;
  }
}

const NO_IMAGE = new Sheet();

export class Sheets {
  readonly #clock: Clock;
  readonly #byImage = new WeakMap<object, Sheet>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  of(image: object): Sheet {
    const sheet = this.#byImage.get(image);
    return sheet?.readMs === this.#clock.nowMs && !sheet.isUnusable ? sheet : this.#read(image);
  }

  #read(image: { width?: number; height?: number; naturalWidth?: number } | undefined): Sheet {
    if (!image?.width) return NO_IMAGE;
    const sheet = this.#byImage.get(image) ?? new Sheet();
    const { width, height = 0, naturalWidth } = image;
    this.#byImage.set(image, sheet);
    sheet.width = width;
    sheet.height = height;
    sheet.isDrawn = naturalWidth === undefined;
    sheet.isUnusable = naturalWidth === 0;
    sheet.readMs = this.#clock.nowMs;
    return sheet;
  }

  /** The image has a new size. */
  forget(image: object): void {
    const sheet = this.#byImage.get(image);
    if (sheet) sheet.readMs = Number.NaN;
  }
}
