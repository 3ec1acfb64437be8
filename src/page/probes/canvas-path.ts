// biome-ignore-all lint/complexity/noArguments: a call must reach the context with as many arguments as it came with
import { beforeMethod, patchMethods } from '../patch.ts';
import type { RasterPolicy } from './easel.ts';
import { ANGULAR, type Context2d, type Pen, ROUND } from './pen.ts';
import type { Pens } from './pens.ts';
import type { DrawRecorder } from './stage.ts';

/** Mirrors a 2D context's path in its pen. A call with a negative radius or a missing argument reaches the context, to throw. */
export function mirrorPath(prototype: object, pens: Pens, stage: DrawRecorder, rasterPolicy: RasterPolicy): void {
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
        if (reaches(this, pen) || y === undefined) Reflect.apply(native, this, arguments);
        if (!stage.watching) return;
        pen.closePolygon();
        pen.addPoint(x, y);
      },
    lineTo: (native) =>
      function (x, y) {
        const pen = pens.of(this);
        if (reaches(this, pen) || y === undefined) Reflect.apply(native, this, arguments);
        if (stage.watching) pen.addPoint(x, y);
      },
    arcTo: (native) =>
      function (x, y, _nextX, _nextY, radius) {
        const pen = pens.of(this);
        if (reaches(this, pen) || radius < 0 || radius === undefined) Reflect.apply(native, this, arguments);
        if (stage.watching) pen.addPoint(x, y);
      },
    quadraticCurveTo: (native) =>
      function (_bendX, _bendY, x, y) {
        const pen = pens.of(this);
        if (reaches(this, pen) || y === undefined) Reflect.apply(native, this, arguments);
        if (stage.watching) pen.addPoint(x, y);
      },
    bezierCurveTo: (native) =>
      function (_firstX, _firstY, _secondX, _secondY, x, y) {
        const pen = pens.of(this);
        if (reaches(this, pen) || y === undefined) Reflect.apply(native, this, arguments);
        if (stage.watching) pen.addPoint(x, y);
      },
    arc: (native) =>
      function (x, y, radius, _from, to) {
        const pen = pens.of(this);
        if (reaches(this, pen) || radius < 0 || to === undefined) Reflect.apply(native, this, arguments);
        if (stage.watching) pen.place(pen.path, ROUND, x, y, 2 * radius, 2 * radius);
      },
    ellipse: (native) =>
      function (x, y, radiusX, radiusY, _turn, _from, to) {
        const pen = pens.of(this);
        if (reaches(this, pen) || radiusX < 0 || radiusY < 0 || to === undefined)
          Reflect.apply(native, this, arguments);
        if (stage.watching) pen.place(pen.path, ROUND, x, y, 2 * radiusX, 2 * radiusY);
      },
    rect: (native) =>
      function (x, y, width, height) {
        const pen = pens.of(this);
        if (reaches(this, pen) || height === undefined) Reflect.apply(native, this, arguments);
        if (stage.watching) pen.place(pen.path, ANGULAR, +x + width / 2, +y + height / 2, width, height);
      },
    roundRect: (native) =>
      function (x, y, width, height, radii) {
        const pen = pens.of(this);
        if (reaches(this, pen) || radii < 0 || height === undefined) Reflect.apply(native, this, arguments);
        if (stage.watching) pen.place(pen.path, ANGULAR, +x + width / 2, +y + height / 2, width, height);
      },
  });
  for (const name of ['isPointInPath', 'isPointInStroke']) {
    beforeMethod<Context2d>(prototype, name, (context, [path]) => {
      const pen = pens.of(context);
      pens.catchUp(context, pen);
      if (pen.pathMissed && typeof path !== 'object') rasterPolicy.read(context.canvas);
    });
  }
}
