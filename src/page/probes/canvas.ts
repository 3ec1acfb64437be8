// biome-ignore-all lint/complexity/noArguments: a call must reach the context with as many arguments as it came with
import type { Clock } from '../clock/clock.ts';
import { afterMethod, beforeMethod, type Native, patchAccessor, patchMethods, prototypeOf } from '../patch.ts';
import { mirrorPath } from './canvas-path.ts';
import { mirrorState } from './canvas-state.ts';
import type { RasterPolicy } from './easel.ts';
import type { Framebuffers } from './framebuffers.ts';
import { type Ink, inkOf } from './ink.ts';
import { labelCanvas, lookId, textLook } from './looks.ts';
import { watchPaths } from './paths.ts';
import { type Context2d, type Pen, ROUND } from './pen.ts';
import { Pens, wipe } from './pens.ts';
import { ANGLE, HEIGHT, LOOK, OPAQUE, STRIDE, WIDTH, X, Y } from './picture.ts';
import { Sheets } from './sheets.ts';
import type { DrawRecorder } from './stage.ts';

/** A canvas no taller than this that has text on it is that text. */
const LABEL_HEIGHT_PX = 200;
const MAX_WRITING = 40;
/** Two texts that read alike, such as two scores, are told apart by a grid of this size. */
const TEXT_CELL_PX = 60;
const LEFT_OF_ANCHOR = { center: 0.5, right: 1, end: 1, left: 0, start: 0 };
const ABOVE_ANCHOR = { top: 0, hanging: 0, middle: 0.5, alphabetic: 0.85, ideographic: 1, bottom: 1 };

function covers(pen: Pen, x: number, y: number, width: number, height: number): boolean {
  if (width * pen.grip.a < pen.canvasWidth * 0.97 || height * pen.grip.d < pen.canvasHeight * 0.97) return false;
  return pen.x(x, y) <= 1 && pen.y(x, y) <= 1 && pen.x(x + width, 0) >= pen.canvasWidth * 0.97;
}

/** The Canvas 2D witness. Returns the way to let go of the contexts that it last saw. */
export function probeCanvas(
  clock: Clock,
  stage: DrawRecorder,
  rasterPolicy: RasterPolicy,
  framebuffers: Framebuffers,
): () => void {
  const byCanvas = new WeakMap<object, Pen>();
  const sheets = new Sheets(clock);
  const outlineOf = watchPaths();

  function addBox(pen: Pen, look: number, x: number, y: number, width: number, height: number, opacity = 1): void {
    const picture = stage.draw(pen.surface);
    pen.place(picture, look, +x + width / 2, +y + height / 2, width, height, opacity * pen.grip.alpha);
  }

  function addPath(pen: Pen, ink: Ink, path: unknown): void {
    if (typeof path === 'object' && path) {
      const { left, top, right, bottom } = outlineOf(path);
      addBox(pen, ink.shape, left, top, right - left, bottom - top, ink.opacity);
      return;
    }
    pen.closePolygon();
    const picture = stage.draw(pen.surface);
    const { items, count } = pen.path;
    for (let at = 0; at < count * STRIDE; at += STRIDE) {
      picture.add(
        items[at + LOOK] === ROUND ? ink.circle : ink.shape,
        items[at + X] as number,
        items[at + Y] as number,
        items[at + ANGLE] as number,
        items[at + WIDTH] as number,
        items[at + HEIGHT] as number,
        ink.opacity * pen.grip.alpha,
      );
    }
  }

  function addText(context: Context2d, pen: Pen, text: string, x: number, y: number): void {
    const size = Number(/([\d.]+)px/.exec(context.font)?.[1] ?? 10);
    const width = text.length * size * 0.55;
    const left = x - LEFT_OF_ANCHOR[context.textAlign] * width;
    const top = y - ABOVE_ANCHOR[context.textBaseline] * size;
    const look = lookId(textLook(text));
    addBox(pen, look, left, top, width, size);
    stage.gauges.readText(`${Math.round(pen.x(x, y) / TEXT_CELL_PX)},${Math.round(pen.y(x, y) / TEXT_CELL_PX)}`, text);
    const [centreX, centreY] = [left + width / 2, top + size / 2];
    const { writing } = pen.surface;
    if (writing.size < MAX_WRITING)
      writing.set(look, { x: pen.x(centreX, centreY), y: pen.y(centreX, centreY), width, height: size });
  }

  function restart(canvas: Context2d['canvas']): void {
    sheets.forget(canvas);
    const pen = byCanvas.get(canvas);
    if (!pen) return;
    pen.reset(canvas);
    wipe(pen, clock.nowMs);
    pen.surface.picture.count = 0;
  }

  /** Each draw is noted, and then reaches the context unless it is dropped. */
  function patchDraws(prototype: object, pens: Pens): void {
    const write = (native: Native): Native =>
      function (text, x, y) {
        const pen = pens.of(this);
        if (pen.canvasHeight <= LABEL_HEIGHT_PX) labelCanvas(this.canvas, String(text));
        if (stage.watching) addText(this, pen, String(text), x, y);
        if (pens.reaches(this, pen) || y === undefined) Reflect.apply(native, this, arguments);
      };

    patchMethods<Context2d>(prototype, {
      clearRect: (native) =>
        function (x, y, width, height) {
          const pen = pens.of(this);
          if (covers(pen, x, y, width, height)) {
            wipe(pen, clock.nowMs);
            if (stage.watching) stage.draw(pen.surface).count = 0;
          }
          if (pens.reaches(this, pen) || height === undefined) Reflect.apply(native, this, arguments);
        },
      fillRect: (native) =>
        function (x, y, width, height) {
          const pen = pens.of(this);
          if (covers(pen, x, y, width, height) && pen.grip.alpha === 1 && pen.fillInk.opacity >= OPAQUE)
            wipe(pen, clock.nowMs);
          if (stage.watching) {
            const { box, opacity } = pen.fillInk;
            addBox(pen, box, x, y, width, height, opacity);
          }
          if (pens.reaches(this, pen) || height === undefined) Reflect.apply(native, this, arguments);
        },
      strokeRect: (native) =>
        function (x, y, width, height) {
          const pen = pens.of(this);
          if (stage.watching) addBox(pen, inkOf(pen.grip.stroke).box, x, y, width, height);
          if (pens.reaches(this, pen) || height === undefined) Reflect.apply(native, this, arguments);
        },
      fill: (native) =>
        function (...args) {
          const pen = pens.of(this);
          if (stage.watching) addPath(pen, pen.fillInk, args[0]);
          if (pens.reaches(this, pen)) native.apply(this, args);
        },
      stroke: (native) =>
        function (...args) {
          const pen = pens.of(this);
          if (stage.watching) addPath(pen, inkOf(pen.grip.stroke), args[0]);
          if (pens.reaches(this, pen)) native.apply(this, args);
        },
      fillText: write,
      strokeText: write,
      drawImage: (native) =>
        function (...args) {
          const pen = pens.of(this);
          const image = args[0];
          const sheet = sheets.of(image);
          const isCut = args.length >= 9;
          const x = isCut ? args[5] : args[1];
          const y = isCut ? args[6] : args[2];
          const width = isCut ? args[7] : args.length >= 5 ? args[3] : sheet.width;
          const height = isCut ? args[8] : args.length >= 5 ? args[4] : sheet.height;
          const source = sheet.isDrawn ? byCanvas.get(image) : undefined;
          if (sheet.isDrawn && !pen.spoilt) rasterPolicy.copied(image, this.canvas);
          if (sheet.width && pen.grip.alpha === 1 && source !== pen && covers(pen, x, y, width, height)) {
            wipe(pen, clock.nowMs);
            if (source) source.surface.shownOn ??= new WeakRef(this.canvas);
          }
          if (sheet.width && stage.watching) {
            const look = sheet.lookOf(image, isCut ? args[3] : sheet.width, isCut ? args[4] : sheet.height);
            addBox(pen, look, x, y, width, height);
            if (isCut) pen.surface.picture.setFrame(+args[1] + +args[2]);
          }
          if (pens.reaches(this, pen) || sheet.isUnusable) native.apply(this, args);
        },
      putImageData: (native) =>
        function (...args) {
          const pen = pens.of(this);
          const [image, x, y] = args as [ImageData | undefined, number, number];
          if (image && !x && !y && image.width >= pen.canvasWidth * 0.97 && image.height >= pen.canvasHeight * 0.97) {
            wipe(pen, clock.nowMs);
            if (stage.watching) framebuffers.show(this.canvas, image.data, image.width, image.height);
          }
          if (pens.reaches(this, pen)) native.apply(this, args);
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
    const pens = new Pens(clock, rasterPolicy, byCanvas, prototype);
    mirrorState(prototype, pens);
    mirrorPath(prototype, pens, stage, rasterPolicy);
    patchDraws(prototype, pens);
    return [pens];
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
  return () => {
    for (const pens of kinds) pens.release();
  };
}
