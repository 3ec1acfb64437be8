import { beforeMethod, prototypeOf } from '../../patch.ts';

/** The box of a Path2D's points, in its own coordinates. */
export interface PathBounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** For a path from SVG text, whose points are not seen: it stands at its origin. */
const UNKNOWN: PathBounds = { left: -8, top: -8, right: 8, bottom: 8 };

const BOXES: Record<string, (...args: number[]) => number[]> = {
  moveTo: (x = 0, y = 0) => [x, y, x, y],
  lineTo: (x = 0, y = 0) => [x, y, x, y],
  arcTo: (x = 0, y = 0) => [x, y, x, y],
  quadraticCurveTo: (_x, _y, x = 0, y = 0) => [x, y, x, y],
  bezierCurveTo: (_x1, _y1, _x2, _y2, x = 0, y = 0) => [x, y, x, y],
  arc: (x = 0, y = 0, radius = 0) => [x - radius, y - radius, x + radius, y + radius],
  ellipse: (x = 0, y = 0, radiusX = 0, radiusY = 0) => [x - radiusX, y - radiusY, x + radiusX, y + radiusY],
  rect: (x = 0, y = 0, width = 0, height = 0) => [x, y, x + width, y + height],
  roundRect: (x = 0, y = 0, width = 0, height = 0) => [x, y, x + width, y + height],
};

/** Returns the way to get any Path2D's outline. */
export function watchPaths(): (path: object) => PathBounds {
  const boundsByPath = new WeakMap<object, PathBounds>();
  function grow(path: object, [x1 = 0, y1 = 0, x2 = 0, y2 = 0]: number[]): void {
    const { left = x1, top = y1, right = x1, bottom = y1 } = boundsByPath.get(path) ?? {};
    boundsByPath.set(path, {
      left: Math.min(left, x1, x2),
      top: Math.min(top, y1, y2),
      right: Math.max(right, x1, x2),
      bottom: Math.max(bottom, y1, y2),
    });
  }
  for (const [name, boxOf] of Object.entries(BOXES)) {
    beforeMethod<object>(prototypeOf('Path2D'), name, (path, args) => grow(path, boxOf(...(args as number[]))));
  }
  beforeMethod<object>(prototypeOf('Path2D'), 'addPath', (path, [part]) => {
    const bounds = boundsByPath.get(part as object);
    if (bounds) grow(path, [bounds.left, bounds.top, bounds.right, bounds.bottom]);
  });
  return (path) => boundsByPath.get(path) ?? UNKNOWN;
}
