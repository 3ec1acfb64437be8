// biome-ignore-all lint/complexity/noArguments: a call must reach the context with as many arguments as it came with
import { afterMethod, beforeMethod, type Native, patchAccessor, patchMethods, prototypeOf } from '../../patch.ts';
import type { Probe, ProbeContext } from '../probe.ts';
import { ANGLE, HEIGHT, LOOK, OPAQUE, STRIDE, WIDTH, X, Y } from '../tracking/display-list.ts';
import { labelCanvas, lookId, textLook } from '../tracking/looks.ts';
import { type Context2d, type ContextShadow, ROUND } from './context-shadow.ts';
import { ContextShadows, wipe } from './context-shadows.ts';
import { ImageInfos } from './image-info.ts';
import { mirrorPath } from './mirror-path.ts';
import { mirrorState } from './mirror-state.ts';
import { type PaintStyle, paintStyleOf } from './paint-style.ts';
import { watchPaths } from './path-bounds.ts';

/** A canvas no taller than this that has text on it is that text. */
const LABEL_HEIGHT_PX = 200;
const MAX_WRITING = 40;
/** Two texts that read alike, such as two scores, are told apart by a grid of this size. */
const TEXT_CELL_PX = 60;
const LEFT_OF_ANCHOR = { center: 0.5, right: 1, end: 1, left: 0, start: 0 };
const ABOVE_ANCHOR = { top: 0, hanging: 0, middle: 0.5, alphabetic: 0.85, ideographic: 1, bottom: 1 };

function covers(shadow: ContextShadow, x: number, y: number, width: number, height: number): boolean {
  if (width * shadow.state.a < shadow.canvasWidth * 0.97 || height * shadow.state.d < shadow.canvasHeight * 0.97)
    return false;
  return shadow.x(x, y) <= 1 && shadow.y(x, y) <= 1 && shadow.x(x + width, 0) >= shadow.canvasWidth * 0.97;
}

/** The Canvas 2D probe. */
export function probeCanvas({ clock, draws, rasterPolicy, pixelProbe }: ProbeContext): Probe {
  const byCanvas = new WeakMap<object, ContextShadow>();
  const images = new ImageInfos(clock);
  const boundsOf = watchPaths();

  function addBox(
    shadow: ContextShadow,
    look: number,
    x: number,
    y: number,
    width: number,
    height: number,
    opacity = 1,
  ): void {
    const list = draws.draw(shadow.surface);
    shadow.place(list, look, +x + width / 2, +y + height / 2, width, height, opacity * shadow.state.alpha);
  }

  function addPath(shadow: ContextShadow, style: PaintStyle, path: unknown): void {
    if (typeof path === 'object' && path) {
      const { left, top, right, bottom } = boundsOf(path);
      addBox(shadow, style.shape, left, top, right - left, bottom - top, style.opacity);
      return;
    }
    shadow.closePolygon();
    const list = draws.draw(shadow.surface);
    const { items, count } = shadow.path;
    for (let at = 0; at < count * STRIDE; at += STRIDE) {
      list.add(
        items[at + LOOK] === ROUND ? style.circle : style.shape,
        items[at + X] as number,
        items[at + Y] as number,
        items[at + ANGLE] as number,
        items[at + WIDTH] as number,
        items[at + HEIGHT] as number,
        style.opacity * shadow.state.alpha,
      );
    }
  }

  function addText(context: Context2d, shadow: ContextShadow, text: string, x: number, y: number): void {
    const size = Number(/([\d.]+)px/.exec(context.font)?.[1] ?? 10);
    const width = text.length * size * 0.55;
    const left = x - LEFT_OF_ANCHOR[context.textAlign] * width;
    const top = y - ABOVE_ANCHOR[context.textBaseline] * size;
    const look = lookId(textLook(text));
    addBox(shadow, look, left, top, width, size);
    draws.gauges.readText(
      `${Math.round(shadow.x(x, y) / TEXT_CELL_PX)},${Math.round(shadow.y(x, y) / TEXT_CELL_PX)}`,
      text,
    );
    const [centreX, centreY] = [left + width / 2, top + size / 2];
    const { writing } = shadow.surface;
    if (writing.size < MAX_WRITING)
      writing.set(look, { x: shadow.x(centreX, centreY), y: shadow.y(centreX, centreY), width, height: size });
  }

  function restart(canvas: Context2d['canvas']): void {
    images.forget(canvas);
    const shadow = byCanvas.get(canvas);
    if (!shadow) return;
    shadow.reset(canvas);
    wipe(shadow, clock.nowMs);
    shadow.surface.list.count = 0;
  }

  /** Each draw is noted, and then reaches the context unless it is dropped. */
  function patchDraws(prototype: object, shadows: ContextShadows): void {
    const write = (native: Native): Native =>
      function (text, x, y) {
        const shadow = shadows.of(this);
        if (shadow.canvasHeight <= LABEL_HEIGHT_PX) labelCanvas(this.canvas, String(text));
        if (draws.watching) addText(this, shadow, String(text), x, y);
        if (shadows.reaches(this, shadow) || y === undefined) Reflect.apply(native, this, arguments);
      };

    patchMethods<Context2d>(prototype, {
      clearRect: (native) =>
        function (x, y, width, height) {
          const shadow = shadows.of(this);
          if (covers(shadow, x, y, width, height)) {
            wipe(shadow, clock.nowMs);
            if (draws.watching) draws.draw(shadow.surface).count = 0;
          }
          if (shadows.reaches(this, shadow) || height === undefined) Reflect.apply(native, this, arguments);
        },
      fillRect: (native) =>
        function (x, y, width, height) {
          const shadow = shadows.of(this);
          if (covers(shadow, x, y, width, height) && shadow.state.alpha === 1 && shadow.fillPaint.opacity >= OPAQUE)
            wipe(shadow, clock.nowMs);
          if (draws.wants(shadow.surface)) {
            const { box, opacity } = shadow.fillPaint;
            addBox(shadow, box, x, y, width, height, opacity);
          }
          if (shadows.reaches(this, shadow) || height === undefined) Reflect.apply(native, this, arguments);
        },
      strokeRect: (native) =>
        function (x, y, width, height) {
          const shadow = shadows.of(this);
          if (draws.wants(shadow.surface)) addBox(shadow, paintStyleOf(shadow.state.stroke).box, x, y, width, height);
          if (shadows.reaches(this, shadow) || height === undefined) Reflect.apply(native, this, arguments);
        },
      fill: (native) =>
        function (...args) {
          const shadow = shadows.of(this);
          if (draws.wants(shadow.surface)) addPath(shadow, shadow.fillPaint, args[0]);
          if (shadows.reaches(this, shadow)) native.apply(this, args);
        },
      stroke: (native) =>
        function (...args) {
          const shadow = shadows.of(this);
          if (draws.wants(shadow.surface)) addPath(shadow, paintStyleOf(shadow.state.stroke), args[0]);
          if (shadows.reaches(this, shadow)) native.apply(this, args);
        },
      fillText: write,
      strokeText: write,
      drawImage: (native) =>
        function (...args) {
          const shadow = shadows.of(this);
          const image = args[0];
          const info = images.of(image);
          const isCut = args.length >= 9;
          const x = isCut ? args[5] : args[1];
          const y = isCut ? args[6] : args[2];
          const width = isCut ? args[7] : args.length >= 5 ? args[3] : info.width;
          const height = isCut ? args[8] : args.length >= 5 ? args[4] : info.height;
          const source = info.isDrawn ? byCanvas.get(image) : undefined;
          if (info.isDrawn && !shadow.spoilt) rasterPolicy.copied(image, this.canvas);
          if (info.width && shadow.state.alpha === 1 && source !== shadow && covers(shadow, x, y, width, height)) {
            wipe(shadow, clock.nowMs);
            if (source) source.surface.shownOn ??= new WeakRef(this.canvas);
          }
          if (info.width && draws.wants(shadow.surface)) {
            const look = info.lookOf(image, isCut ? args[3] : info.width, isCut ? args[4] : info.height);
            addBox(shadow, look, x, y, width, height);
            if (isCut) shadow.surface.list.setFrame(+args[1] + +args[2]);
          }
          if (shadows.reaches(this, shadow) || info.isUnusable) native.apply(this, args);
        },
      putImageData: (native) =>
        function (...args) {
          const shadow = shadows.of(this);
          const [image, x, y] = args as [ImageData | undefined, number, number];
          if (
            image &&
            !x &&
            !y &&
            image.width >= shadow.canvasWidth * 0.97 &&
            image.height >= shadow.canvasHeight * 0.97
          ) {
            wipe(shadow, clock.nowMs);
            if (draws.watching) pixelProbe.show(this.canvas, image.data, image.width, image.height);
          }
          if (shadows.reaches(this, shadow)) native.apply(this, args);
        },
      reset: (native) =>
        function () {
          native.call(this);
          restart(this.canvas);
        },
    });
    beforeMethod<Context2d>(prototype, 'getImageData', ({ canvas }) => rasterPolicy.read(canvas));
  }

  const kinds = ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D'].flatMap((name) => {
    const prototype = prototypeOf(name);
    if (!prototype) return [];
    const shadows = new ContextShadows(clock, rasterPolicy, byCanvas, prototype);
    mirrorState(prototype, shadows);
    mirrorPath(prototype, shadows, draws, rasterPolicy);
    patchDraws(prototype, shadows);
    return [shadows];
  });
  for (const owner of ['HTMLCanvasElement', 'OffscreenCanvas']) {
    for (const name of ['width', 'height']) {
      patchAccessor(prototypeOf(owner), name, ({ set }) => ({
        set(size) {
          set.call(this, size);
          restart(this);
        },
      }));
    }
  }
  afterMethod<HTMLCanvasElement, void>(prototypeOf('Element'), 'setAttribute', (element, _, [name]) => {
    if (name === 'width' || name === 'height') restart(element);
  });
  return {
    release() {
      for (const shadows of kinds) shadows.release();
    },
  };
}
