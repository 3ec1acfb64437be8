/** A place in the viewport, as fractions of its width and height. */
export interface Point {
  x: number;
  y: number;
}

/** A point, or the CSS selector of an element. */
export type Place = Point | string;
