import { type Native, patchAccessor, patchMethod } from '../patch.ts';
import type { Context2d, Pen } from './pen.ts';
import type { Stage } from './stage.ts';

/** A path that is never begun anew would grow for ever. */
const MAX_PATH_NUMBERS = 60_000;

/** Mirrors a 2D context's transform, styles and path in its pen. Every call still reaches the context. */
export function mirrorState(prototype: object, stage: Stage, penOf: (context: Context2d) => Pen): void {
  const mirror = (name: string, update: (pen: Pen, ...args: number[]) => void): void =>
    patchMethod(
      prototype,
      name,
      (native) =>
        function (...args) {
          update(penOf(this), ...args);
          return native.apply(this, args);
        },
    );
  const trace = (name: string, update: (pen: Pen, ...args: number[]) => void): void =>
    mirror(name, (pen, ...args) => {
      if (stage.watching && pen.path.length < MAX_PATH_NUMBERS) update(pen, ...args);
    });

  mirror('save', (pen) => pen.save());
  mirror('restore', (pen) => pen.restore());
  mirror('translate', (pen, x, y) => pen.multiply(1, 0, 0, 1, +x, +y));
  mirror('scale', (pen, x, y) => pen.multiply(+x, 0, 0, +y, 0, 0));
  mirror('rotate', (pen, angle) =>
    pen.multiply(Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0),
  );
  mirror('transform', (pen, a, b, c, d, e, f) => pen.multiply(+a, +b, +c, +d, +e, +f));
  mirror('resetTransform', (pen) => pen.set(1, 0, 0, 1, 0, 0));
  mirror('setTransform', (pen, first, ...rest) => {
    const {
      a = 1,
      b = 0,
      c = 0,
      d = 1,
      e = 0,
      f = 0,
    } = (rest.length === 0 && (first as DOMMatrix2DInit | undefined)) || {};
    if (rest.length === 0) pen.set(a, b, c, d, e, f);
    else pen.set(+first, Number(rest[0]), Number(rest[1]), Number(rest[2]), Number(rest[3]), Number(rest[4]));
  });

  mirror('beginPath', (pen) => {
    pen.path.length = pen.points = 0;
  });
  trace('moveTo', (pen, x, y) => {
    pen.closePolygon();
    pen.addPoint(x, y);
  });
  for (const name of ['lineTo', 'arcTo']) trace(name, (pen, x, y) => pen.addPoint(x, y));
  trace('quadraticCurveTo', (pen, _x, _y, x, y) => pen.addPoint(x, y));
  trace('bezierCurveTo', (pen, _x1, _y1, _x2, _y2, x, y) => pen.addPoint(x, y));
  trace('arc', (pen, x, y, radius) => pen.addFigure(x, y, 2 * radius, 2 * radius, true));
  trace('ellipse', (pen, x, y, radiusX, radiusY) => pen.addFigure(x, y, 2 * radiusX, 2 * radiusY, true));
  for (const name of ['rect', 'roundRect']) {
    trace(name, (pen, x, y, width, height) => pen.addFigure(+x + width / 2, +y + height / 2, width, height, false));
  }

  const keep = (name: string, store: (pen: Pen, value: unknown) => void): void =>
    patchAccessor(prototype, name, ({ set }): { set: Native } => ({
      set(value) {
        store(penOf(this), value);
        set.call(this, value);
      },
    }));
  keep('fillStyle', (pen, style) => {
    pen.fill = style;
  });
  keep('strokeStyle', (pen, style) => {
    pen.stroke = style;
  });
  keep('globalAlpha', (pen, alpha) => {
    if (Number(alpha) >= 0 && Number(alpha) <= 1) pen.alpha = Number(alpha);
  });
}
