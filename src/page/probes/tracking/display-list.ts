/** Entities drawn in one display list past this many are not followed. */
export const MAX_ITEMS = 20_000;
/** What is drawn with less opacity than this is see-through. */
export const OPAQUE = 0.9;
export const STRIDE = 10;
export const LOOK = 0;
export const X = 1;
export const Y = 2;
export const ANGLE = 3;
export const WIDTH = 4;
export const HEIGHT = 5;
export const OPACITY = 6;
/** The entity's last move, which the tracker fills in. */
export const DX = 7;
export const DY = 8;
/** Where in its image a sprite is cut from. */
export const FRAME = 9;

/** What was drawn on one surface since it was last shown, in draw order and in the surface's own pixels. */
export class DisplayList {
  items = new Float32Array(STRIDE * 8);
  count = 0;
  /** For each item a number that stays with it, where the probe knows one entity from another. */
  keys: number[] | undefined;

  add(look: number, x: number, y: number, angle: number, width: number, height: number, opacity = 1): void {
    if (this.count >= MAX_ITEMS || !Number.isFinite(x + y + angle)) return;
    const at = this.count++ * STRIDE;
    if (at === this.items.length) this.#grow();
    const { items } = this;
    items[at + LOOK] = look;
    items[at + X] = x;
    items[at + Y] = y;
    items[at + ANGLE] = angle;
    items[at + WIDTH] = width;
    items[at + HEIGHT] = height;
    items[at + OPACITY] = opacity;
    items[at + FRAME] = 0;
  }

  /** For the item that was added last. */
  setFrame(frame: number): void {
    if (this.count > 0) this.items[(this.count - 1) * STRIDE + FRAME] = frame;
  }

  read(index: number, field: number): number {
    return this.items[index * STRIDE + field] as number;
  }

  boxAt(index: number): Record<'look' | 'x' | 'y' | 'width' | 'height', number> {
    const read = (field: number): number => this.read(index, field);
    return { look: read(LOOK), x: read(X), y: read(Y), width: read(WIDTH), height: read(HEIGHT) };
  }

  /** Becomes the other display list, which is left empty. */
  takeOver(other: DisplayList): void {
    const { items } = this;
    this.items = other.items;
    this.count = other.count;
    this.keys = other.keys;
    other.items = items;
    other.count = 0;
  }

  #grow(): void {
    const grown = new Float32Array(this.items.length * 2);
    grown.set(this.items);
    this.items = grown;
  }
}
