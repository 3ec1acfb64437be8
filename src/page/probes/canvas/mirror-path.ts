// biome-ignore-all lint/complexity/noArguments: a call must reach the context with as many arguments as it came with
import { beforeMethod, patchMethods } from '../../patch.ts';
import type { RasterPolicy } from '../raster-policy.ts';
import type { DrawRecorder } from '../tracking/draw-recorder.ts';
import { ANGULAR, type Context2d, type ContextShadow, ROUND } from './context-shadow.ts';
import type { ContextShadows } from './context-shadows.ts';

/** Mirrors a 2D context's path in its shadow. A call with a negative radius or a missing argument reaches the context, to throw. */
export function mirrorPath(
  prototype: object,
  shadows: ContextShadows,
  draws: DrawRecorder,
  rasterPolicy: RasterPolicy,
): void {
  function reaches(context: Context2d, shadow: ContextShadow): boolean {
    if (shadows.reaches(context, shadow)) return true;
    shadow.pathMissed = true;
    return false;
  }

  patchMethods<Context2d>(prototype, {
    beginPath: (native) =>
      function () {
        const shadow = shadows.of(this);
        shadow.beginPath();
        if (reaches(this, shadow)) native.call(this);
      },
    closePath: (native) =>
      function () {
        if (reaches(this, shadows.of(this))) native.call(this);
      },
    moveTo: (native) =>
      function (x, y) {
        const shadow = shadows.of(this);
        if (reaches(this, shadow) || y === undefined) Reflect.apply(native, this, arguments);
        if (!draws.wants(shadow.surface)) return;
        shadow.closePolygon();
        shadow.addPoint(x, y);
      },
    lineTo: (native) =>
      function (x, y) {
        const shadow = shadows.of(this);
        if (reaches(this, shadow) || y === undefined) Reflect.apply(native, this, arguments);
        if (draws.wants(shadow.surface)) shadow.addPoint(x, y);
      },
    arcTo: (native) =>
      function (x, y, _nextX, _nextY, radius) {
        const shadow = shadows.of(this);
        if (reaches(this, shadow) || radius < 0 || radius === undefined) Reflect.apply(native, this, arguments);
        if (draws.wants(shadow.surface)) shadow.addPoint(x, y);
      },
    quadraticCurveTo: (native) =>
      function (_bendX, _bendY, x, y) {
        const shadow = shadows.of(this);
        if (reaches(this, shadow) || y === undefined) Reflect.apply(native, this, arguments);
        if (draws.wants(shadow.surface)) shadow.addPoint(x, y);
      },
    bezierCurveTo: (native) =>
      function (_firstX, _firstY, _secondX, _secondY, x, y) {
        const shadow = shadows.of(this);
        if (reaches(this, shadow) || y === undefined) Reflect.apply(native, this, arguments);
        if (draws.wants(shadow.surface)) shadow.addPoint(x, y);
      },
    arc: (native) =>
      function (x, y, radius, _from, to) {
        const shadow = shadows.of(this);
        if (reaches(this, shadow) || radius < 0 || to === undefined) Reflect.apply(native, this, arguments);
        if (draws.wants(shadow.surface)) shadow.place(shadow.path, ROUND, x, y, 2 * radius, 2 * radius);
      },
    ellipse: (native) =>
      function (x, y, radiusX, radiusY, _turn, _from, to) {
        const shadow = shadows.of(this);
        if (reaches(this, shadow) || radiusX < 0 || radiusY < 0 || to === undefined)
          Reflect.apply(native, this, arguments);
        if (draws.wants(shadow.surface)) shadow.place(shadow.path, ROUND, x, y, 2 * radiusX, 2 * radiusY);
      },
    rect: (native) =>
      function (x, y, width, height) {
        const shadow = shadows.of(this);
        if (reaches(this, shadow) || height === undefined) Reflect.apply(native, this, arguments);
        if (draws.wants(shadow.surface))
          shadow.place(shadow.path, ANGULAR, +x + width / 2, +y + height / 2, width, height);
      },
    roundRect: (native) =>
      function (x, y, width, height, radii) {
        const shadow = shadows.of(this);
        if (reaches(this, shadow) || radii < 0 || height === undefined) Reflect.apply(native, this, arguments);
        if (draws.wants(shadow.surface))
          shadow.place(shadow.path, ANGULAR, +x + width / 2, +y + height / 2, width, height);
      },
  });
  for (const name of ['isPointInPath', 'isPointInStroke']) {
    beforeMethod<Context2d>(prototype, name, (context, [path]) => {
      const shadow = shadows.of(context);
      shadows.catchUp(context, shadow);
      if (shadow.pathMissed && typeof path !== 'object') rasterPolicy.read(context.canvas);
    });
  }
}
