import type { Clock } from '../../clock/clock.ts';
import { imageLabel, lookId } from '../tracking/looks.ts';

const MAX_CUTS = 500;

/** An image that is drawn from. Its size is slow to read, so it is read once for each moment of game time. */
export class ImageInfo {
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

const NO_IMAGE = new ImageInfo();

export class ImageInfos {
  readonly #clock: Clock;
  readonly #byImage = new WeakMap<object, ImageInfo>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  of(image: object): ImageInfo {
    const info = this.#byImage.get(image);
    return info?.readMs === this.#clock.nowMs && !info.isUnusable ? info : this.#read(image);
  }

  #read(image: { width?: number; height?: number; naturalWidth?: number } | undefined): ImageInfo {
    if (!image?.width) return NO_IMAGE;
    const info = this.#byImage.get(image) ?? new ImageInfo();
    const { width, height = 0, naturalWidth } = image;
    this.#byImage.set(image, info);
    info.width = width;
    info.height = height;
    info.isDrawn = naturalWidth === undefined;
    info.isUnusable = naturalWidth === 0;
    info.readMs = this.#clock.nowMs;
    return info;
  }

  /** The image has a new size. */
  forget(image: object): void {
    const info = this.#byImage.get(image);
    if (info) info.readMs = Number.NaN;
  }
}
