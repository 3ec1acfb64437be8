import { beforeMethod, patchMethods } from '../patch.ts';
import type { Easel } from './easel.ts';
import { ANGULAR, type Context2d, type Pen, ROUND } from './pen.ts';
import type { Pens } from './pens.ts';
import type { Stage } from './stage.ts';

/** Mirrors a 2D context's path in its pen. A negative radius always reaches the context, since it must throw. */
export function mirrorPath(prototype: object, pens: Pens, stage: Stage, easel: Easel): void {
  function reaches(context: Context2d, pen: Pen): boolean {
    if (pens.reaches(context, pen)) return true;
    pen.pathMissed = true;
    return false;
  }

  patchMethods<Context2d>(prototype, {
    beginPath: (native) =>
      function () {
        const pen = pens.of(this);
        pen.beginPath();
        if (reaches(this, pen)) native.call(this);
      },
    closePath: (native) =>
      function () {
        if (reaches(this, pens.of(this))) native.call(this);
      },
    moveTo: (native) =>
      function (x, y) {
        const pen = pens.of(this);
        if (reaches(this, pen)) native.call(this, x, y);
        if (!stage.watching) return;
        pen.closePolygon();
        pen.addPoint(x, y);
      },
    lineTo: (native) =>
      function (x, y) {
        const pen = pens.of(this);
        if (reaches(this, pen)) native.call(this, x, y);
        if (stage.watching) pen.addPoint(x, y);
      },
    arcTo: (native) =>
      function (x, y, nextX, nextY, radius) {
        const pen = pens.of(this);
        if (reaches(this, pen) || radius < 0) native.call(this, x, y, nextX, nextY, radius);
        if (stage.watching) pen.addPoint(x, y);
      },
    quadraticCurveTo: (native) =>
      function (bendX, bendY, x, y) {
        const pen = pens.of(this);
        if (reaches(this, pen)) native.call(this, bendX, bendY, x, y);
        if (stage.watching) pen.addPoint(x, y);
      },
    bezierCurveTo: (native) =>
      function (firstX, firstY, secondX, secondY, x, y) {
        const pen = pens.of(this);
        if (reaches(this, pen)) native.call(this, firstX, firstY, secondX, secondY, x, y);
        if (stage.watching) pen.addPoint(x, y);
      },
    arc: (native) =>
      function (x, y, radius, from, to, backwards) {
        const pen = pens.of(this);
        if (reaches(this, pen) || radius < 0) native.call(this, x, y, radius, from, to, backwards);
        if (stage.watching) pen.place(pen.path, ROUND, x, y, 2 * radius, 2 * radius, false);
      },
    ellipse: (native) =>
      function (x, y, radiusX, radiusY, ...more) {
        const pen = pens.of(this);
        if (reaches(this, pen) || radiusX < 0 || radiusY < 0) native.call(this, x, y, radiusX, radiusY, ...more);
        if (stage.watching) pen.place(pen.path, ROUND, x, y, 2 * radiusX, 2 * radiusY, false);
      },
    rect: (native) =>
      function (x, y, width, height) {
        const pen = pens.of(this);
        if (reaches(this, pen)) native.call(this, x, y, width, height);
        if (stage.watching) pen.place(pen.path, ANGULAR, +x + width / 2, +y + height / 2, width, height, false);
      },
    roundRect: (native) =>
      function (x, y, width, height, radii) {
        const pen = pens.of(this);
        if (reaches(this, pen) || radii < 0) native.call(this, x, y, width, height, radii);
        if (stage.watching) pen.place(pen.path, ANGULAR, +x + width / 2, +y + height / 2, width, height, false);
      },
  });
  for (const name of ['isPointInPath', 'isPointInStroke']) {
    beforeMethod<Context2d>(prototype, name, (context, [path]) => {
      const pen = pens.of(context);
      pens.catchUp(context, pen);
      if (pen.pathMissed && typeof path !== 'object') easel.read(context.canvas);
    });
  }
}
