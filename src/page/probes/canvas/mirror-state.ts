// biome-ignore-all lint/complexity/noArguments: a call must reach the context with as many arguments as it came with
import { beforeMethod, patchAccessor, patchMethod, patchMethods } from '../../patch.ts';
import type { Context2d } from './context-shadow.ts';
import type { ContextShadows } from './context-shadows.ts';

/** The properties that the shadow keeps. */
const KEPT = ['fillStyle', 'strokeStyle', 'globalAlpha'];

function mirrorTransform(prototype: object, shadows: ContextShadows): void {
  patchMethods<Context2d>(prototype, {
    save: (native) =>
      function () {
        const shadow = shadows.of(this);
        if (shadows.reaches(this, shadow)) native.call(this);
        else shadow.owedSaves++;
        shadow.save();
      },
    restore: (native) =>
      function () {
        const shadow = shadows.of(this);
        if (shadow.owedSaves > 0) shadow.owedSaves--;
        else native.call(this);
        shadow.restore();
        // What the context saved may have been out of date.
        shadow.behind = shadow.spoilt;
      },
    translate: (native) =>
      function (x, y) {
        const shadow = shadows.of(this);
        if (shadows.reaches(this, shadow) || y === undefined) Reflect.apply(native, this, arguments);
        shadow.multiply(1, 0, 0, 1, +x, +y);
      },
    scale: (native) =>
      function (x, y) {
        const shadow = shadows.of(this);
        if (shadows.reaches(this, shadow) || y === undefined) Reflect.apply(native, this, arguments);
        shadow.multiply(+x, 0, 0, +y, 0, 0);
      },
    rotate: (native) =>
      function (angle) {
        const shadow = shadows.of(this);
        if (shadows.reaches(this, shadow) || angle === undefined) Reflect.apply(native, this, arguments);
        const cos = Math.cos(angle);
        const sin = Math.sin(angle);
        shadow.multiply(cos, sin, -sin, cos, 0, 0);
      },
    transform: (native) =>
      function (a, b, c, d, e, f) {
        const shadow = shadows.of(this);
        if (shadows.reaches(this, shadow) || f === undefined) Reflect.apply(native, this, arguments);
        shadow.multiply(+a, +b, +c, +d, +e, +f);
      },
    resetTransform: (native) =>
      function () {
        const shadow = shadows.of(this);
        if (shadows.reaches(this, shadow)) native.call(this);
        shadow.set(1, 0, 0, 1, 0, 0);
      },
    setTransform: (native) =>
      function (...args) {
        const shadow = shadows.of(this);
        if (shadows.reaches(this, shadow) || args.length !== 6) native.apply(this, args);
        if (args.length > 1) return shadow.set(+args[0], +args[1], +args[2], +args[3], +args[4], +args[5]);
        const { a = 1, b = 0, c = 0, d = 1, e = 0, f = 0 } = args[0] ?? {};
        shadow.set(a, b, c, d, e, f);
      },
  });
  beforeMethod<Context2d>(prototype, 'getTransform', (context) => shadows.catchUp(context, shadows.of(context)));
}

function mirrorStyles(prototype: object, shadows: ContextShadows): void {
  patchAccessor(prototype, 'fillStyle', ({ set }) => ({
    set(style) {
      const shadow = shadows.of(this);
      if (shadows.reaches(this, shadow)) set.call(this, style);
      // A context ignores what is no style.
      if (!style || style === shadow.state.fill) return;
      shadow.state.fill = style;
      shadow.state.fillPaint = undefined;
    },
  }));
  patchAccessor(prototype, 'strokeStyle', ({ set }) => ({
    set(style) {
      const shadow = shadows.of(this);
      if (shadows.reaches(this, shadow)) set.call(this, style);
      if (style) shadow.state.stroke = style;
    },
  }));
  patchAccessor(prototype, 'globalAlpha', ({ set }) => ({
    set(alpha) {
      const shadow = shadows.of(this);
      if (shadows.reaches(this, shadow)) set.call(this, alpha);
      if (alpha >= 0 && alpha <= 1) shadow.state.alpha = +alpha;
    },
  }));
  for (const name of KEPT) {
    patchAccessor(prototype, name, ({ get }) => ({
      get() {
        shadows.catchUp(this, shadows.of(this));
        return get.call(this);
      },
    }));
  }
}

/** The rest of the state stays in the context alone. */
function passOthers(prototype: object, shadows: ContextShadows): void {
  const paySaves = (context: Context2d): void => shadows.paySaves(context, shadows.of(context));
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
        if (shadows.reaches(this, shadows.of(this))) native.apply(this, args);
      },
  );
}

/** Mirrors a 2D context's transform and styles in its shadow. A call that lacks an argument reaches the context, to throw. */
export function mirrorState(prototype: object, shadows: ContextShadows): void {
  mirrorTransform(prototype, shadows);
  mirrorStyles(prototype, shadows);
  passOthers(prototype, shadows);
}
