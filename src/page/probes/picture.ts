/** Things drawn in one picture past this many are not followed. */
const MAX_ITEMS = 20_000;
export const STRIDE = 7;
export const [LOOK, X, Y, ANGLE, WIDTH, HEIGHT, FAINT] = [0, 1, 2, 3, 4, 5, 6];

/** What was drawn on one surface since it was last shown, in draw order and in the surface's own pixels. */
export class Picture {
  items = new Float32Array(STRIDE * 64);
  count = 0;

  add(look: number, x: number, y: number, angle: number, width: number, height: number, faint: boolean): void {
    if (this.count >= MAX_ITEMS || !Number.isFinite(x + y + angle)) return;
    const at = this.count++ * STRIDE;
    if (at === this.items.length) {
      const grown = new Float32Array(at * 2);
      grown.set(this.items);
      this.items = grown;
    }
    const { items } = this;
    items[at + LOOK] = look;
    items[at + X] = x;
    items[at + Y] = y;
    items[at + ANGLE] = angle;
    items[at + WIDTH] = width;
    items[at + HEIGHT] = height;
    items[at + FAINT] = faint ? 1 : 0;
  }
}
