// biome-ignore-all lint/complexity/noArguments: a call must reach the context with as many arguments as it came with
import { beforeMethod, patchAccessor, patchMethod, patchMethods } from '../patch.ts';
import type { Context2d } from './pen.ts';
import type { Pens } from './pens.ts';

/** The properties that the pen keeps. */
const KEPT = ['fillStyle', 'strokeStyle', 'globalAlpha'];

function mirrorTransform(prototype: object, pens: Pens): void {
  patchMethods<Context2d>(prototype, {
    save: (native) =>
      function () {
        const pen = pens.of(this);
        if (pens.reaches(this, pen)) native.call(this);
        else pen.owedSaves++;
        pen.save();
      },
    restore: (native) =>
      function () {
        const pen = pens.of(this);
        if (pen.owedSaves > 0) pen.owedSaves--;
        else native.call(this);
        pen.restore();
        // What the context saved may have been out of date.
        pen.behind = pen.spoilt;
      },
    translate: (native) =>
      function (x, y) {
        const pen = pens.of(this);
        if (pens.reaches(this, pen) || y === undefined) Reflect.apply(native, this, arguments);
        pen.multiply(1, 0, 0, 1, +x, +y);
      },
    scale: (native) =>
      function (x, y) {
        const pen = pens.of(this);
        if (pens.reaches(this, pen) || y === undefined) Reflect.apply(native, this, arguments);
        pen.multiply(+x, 0, 0, +y, 0, 0);
      },
    rotate: (native) =>
      function (angle) {
        const pen = pens.of(this);
        if (pens.reaches(this, pen) || angle === undefined) Reflect.apply(native, this, arguments);
        const cos = Math.cos(angle);
        const sin = Math.sin(angle);
        pen.multiply(cos, sin, -sin, cos, 0, 0);
      },
    transform: (native) =>
      function (a, b, c, d, e, f) {
        const pen = pens.of(this);
        if (pens.reaches(this, pen) || f === undefined) Reflect.apply(native, this, arguments);
        pen.multiply(+a, +b, +c, +d, +e, +f);
      },
    resetTransform: (native) =>
      function () {
        const pen = pens.of(this);
        if (pens.reaches(this, pen)) native.call(this);
        pen.set(1, 0, 0, 1, 0, 0);
      },
    setTransform: (native) =>
      function (...args) {
        const pen = pens.of(this);
        if (pens.reaches(this, pen) || args.length !== 6) native.apply(this, args);
        if (args.length > 1) return pen.set(+args[0], +args[1], +args[2], +args[3], +args[4], +args[5]);
        const { a = 1, b = 0, c = 0, d = 1, e = 0, f = 0 } = args[0] ?? {};
        pen.set(a, b, c, d, e, f);
      },
  });
  beforeMethod<Context2d>(prototype, 'getTransform', (context) => pens.catchUp(context, pens.of(context)));
}

function mirrorStyles(prototype: object, pens: Pens): void {
  patchAccessor(prototype, 'fillStyle', ({ set }) => ({
    set(style) {
      const pen = pens.of(this);
      if (pens.reaches(this, pen)) set.call(this, style);
      // A context ignores what is no style.
      if (!style || style === pen.grip.fill) return;
      pen.grip.fill = style;
      pen.grip.fillInk = undefined;
    },
  }));
  patchAccessor(prototype, 'strokeStyle', ({ set }) => ({
    set(style) {
      const pen = pens.of(this);
      if (pens.reaches(this, pen)) set.call(this, style);
      if (style) pen.grip.stroke = style;
    },
  }));
  patchAccessor(prototype, 'globalAlpha', ({ set }) => ({
    set(alpha) {
      const pen = pens.of(this);
      if (pens.reaches(this, pen)) set.call(this, alpha);
      if (alpha >= 0 && alpha <= 1) pen.grip.alpha = +alpha;
    },
  }));
  for (const name of KEPT) {
    patchAccessor(prototype, name, ({ get }) => ({
      get() {
        pens.catchUp(this, pens.of(this));
        return get.call(this);
      },
    }));
  }
}

/** The rest of the state stays in the context alone. */
function passOthers(prototype: object, pens: Pens): void {
  const paySaves = (context: Context2d): void => pens.paySaves(context, pens.of(context));
  for (const [name, { set }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (!set || KEPT.includes(name)) continue;
    patchAccessor(prototype, name, () => ({
      set(value) {
        paySaves(this);
        set.call(this, value);
      },
    }));
  }
  beforeMethod(prototype, 'setLineDash', paySaves);
  patchMethod(
    prototype,
    'clip',
    (native) =>
      function (...args) {
        if (pens.reaches(this, pens.of(this))) native.apply(this, args);
      },
  );
}

/** Mirrors a 2D context's transform and styles in its pen. A call that lacks an argument reaches the context, to throw. */
export function mirrorState(prototype: object, pens: Pens): void {
  mirrorTransform(prototype, pens);
  mirrorStyles(prototype, pens);
  passOthers(prototype, pens);
}
