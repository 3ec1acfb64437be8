import type { Clock } from '../clock/clock.ts';
import { beforeMethod, patchAccessor, patchMethod, prototypeOf } from '../patch.ts';
import { mirrorState } from './canvas-state.ts';
import type { Easel } from './easel.ts';
import type { Framebuffers } from './framebuffers.ts';
import { imageLabel, labelCanvas, lookId, textLook } from './looks.ts';
import { watchPaths } from './paths.ts';
import { type Context2d, inkOf, Pen } from './pen.ts';
import type { Stage } from './stage.ts';

/** Draws are dropped only on a large canvas that is wiped this often, this close together: the next picture mends it. */
const COVERS_TO_DROP = 6;
const COVER_GAP_MS = 120;
const DROP_AREA_PX = 40_000;
/** A canvas no taller than this that has text on it is that text. */
const LABEL_HEIGHT_PX = 200;
const MAX_WRITING = 40;

type Image = { width: number; height: number; naturalWidth?: number };

/** The Canvas 2D witness. Returns the way to let go of the context that it last saw. */
export function probeCanvas(clock: Clock, stage: Stage, easel: Easel, framebuffers: Framebuffers): () => void {
  const pens = new WeakMap<object, Pen>();
  let lastContext: Context2d | undefined;
  let lastPen: Pen | undefined;
  const outlineOf = watchPaths();
  const imageLooks = new WeakMap<object, Map<number, number>>();

  function penOf(context: Context2d): Pen {
    if (context === lastContext) return lastPen as Pen;
    lastPen = pens.get(context.canvas) ?? new Pen(context.canvas);
    pens.set(context.canvas, lastPen);
    lastContext = context;
    return lastPen;
  }

  function wipe(pen: Pen): void {
    if (clock.nowMs > pen.coveredMs) pen.covers = clock.nowMs - pen.coveredMs <= COVER_GAP_MS ? pen.covers + 1 : 0;
    pen.coveredMs = clock.nowMs;
    pen.surface.writing.clear();
  }

  function covers(pen: Pen, x: number, y: number, width: number, height: number): boolean {
    if (width * pen.a < pen.canvasWidth * 0.97 || height * pen.d < pen.canvasHeight * 0.97) return false;
    return pen.x(x, y) <= 1 && pen.y(x, y) <= 1 && pen.x(x + width, 0) >= pen.canvasWidth * 0.97;
  }

  function paints(context: Context2d, pen: Pen): boolean {
    if (easel.painting || pen.covers < COVERS_TO_DROP || clock.nowMs - pen.coveredMs > COVER_GAP_MS) return true;
    if (pen.canvasWidth * pen.canvasHeight < DROP_AREA_PX) return true;
    if (!pen.spoilt) easel.spoil(context.canvas);
    pen.spoilt = true;
    return false;
  }

  function addBox(pen: Pen, look: number, x: number, y: number, width: number, height: number, faint: boolean): void {
    const centreX = +x + width / 2;
    const centreY = +y + height / 2;
    const { scale } = pen;
    stage
      .draw(pen.surface)
      .add(
        look,
        pen.x(centreX, centreY),
        pen.y(centreX, centreY),
        pen.angle,
        Math.abs(width) * scale,
        Math.abs(height) * scale,
        faint || pen.alpha < 0.9,
      );
  }

  function addPath(pen: Pen, style: unknown, path: unknown): void {
    const ink = inkOf(style);
    if (typeof path === 'object' && path) {
      const { left, top, right, bottom } = outlineOf(path);
      addBox(pen, ink.shape, left, top, right - left, bottom - top, ink.faint);
      return;
    }
    pen.closePolygon();
    const picture = stage.draw(pen.surface);
    const parts = pen.path as unknown as Float32Array & Record<number, number>;
    for (let at = 0; at < parts.length; at += 6) {
      const [x, y, angle, width, height] = [parts[at], parts[at + 1], parts[at + 2], parts[at + 3], parts[at + 4]] as [
        number,
        number,
        number,
        number,
        number,
      ];
      picture.add(parts[at + 5] ? ink.circle : ink.shape, x, y, angle, width, height, ink.faint || pen.alpha < 0.9);
    }
  }

  function imageLook(image: Image, width: number, height: number): number {
    let looks = imageLooks.get(image);
    if (!looks) {
      looks = new Map();
      imageLooks.set(image, looks);
    }
    const key = (width | 0) * 16_384 + (height | 0);
    let look = looks.get(key);
    if (look === undefined) {
      look = lookId(`${imageLabel(image)} ${width | 0}x${height | 0}`);
      if (looks.size < 500) looks.set(key, look);
    }
    return look;
  }

  function addText(context: Context2d, pen: Pen, text: string, x: number, y: number): void {
    const size = Number(/([\d.]+)px/.exec(context.font)?.[1] ?? 10);
    const width = text.length * size * 0.55;
    const left = { center: 0.5, right: 1, end: 1, left: 0, start: 0 }[context.textAlign];
    const top = { top: 0, hanging: 0, middle: 0.5, alphabetic: 0.85, ideographic: 1, bottom: 1 }[context.textBaseline];
    const look = lookId(textLook(text));
    addBox(pen, look, x - left * width, y - top * size, width, size, false);
    const [centreX, centreY] = [x + (0.5 - left) * width, y + (0.5 - top) * size];
    const { writing } = pen.surface;
    if (writing.size < MAX_WRITING)
      writing.set(look, { x: pen.x(centreX, centreY), y: pen.y(centreX, centreY), width, height: size });
  }

  function patchContext(prototype: object): void {
    /** `see` notes the call. The draw then reaches the context unless it is dropped. */
    const draw = (name: string, see: (pen: Pen, context: Context2d, ...args: never[]) => void): void =>
      patchMethod(
        prototype,
        name,
        (native) =>
          function (...args) {
            const pen = penOf(this);
            see(pen, this, ...(args as never[]));
            // An image that is missing or broken must still throw.
            const unusable = name === 'drawImage' && (!args[0]?.width || args[0].naturalWidth === 0);
            if (unusable || paints(this, pen)) native.apply(this, args);
          },
      );

    mirrorState(prototype, stage, penOf);
    draw('clearRect', (pen, _, x: number, y: number, width: number, height: number) => {
      if (!covers(pen, x, y, width, height)) return;
      wipe(pen);
      if (stage.watching) stage.draw(pen.surface).count = 0;
    });
    draw('fillRect', (pen, _, x: number, y: number, width: number, height: number) => {
      if (covers(pen, x, y, width, height) && pen.alpha === 1 && !inkOf(pen.fill).faint) wipe(pen);
      if (!stage.watching) return;
      const ink = inkOf(pen.fill);
      addBox(pen, ink.box, x, y, width, height, ink.faint);
    });
    draw('strokeRect', (pen, _, x: number, y: number, width: number, height: number) => {
      if (stage.watching) addBox(pen, inkOf(pen.stroke).box, x, y, width, height, false);
    });
    draw('fill', (pen, _, path: unknown) => stage.watching && addPath(pen, pen.fill, path));
    draw('stroke', (pen, _, path: unknown) => stage.watching && addPath(pen, pen.stroke, path));
    for (const name of ['fillText', 'strokeText']) {
      draw(name, (pen, context, text: unknown, x: number, y: number) => {
        if (pen.canvasHeight <= LABEL_HEIGHT_PX) labelCanvas(context.canvas, String(text));
        if (stage.watching) addText(context, pen, String(text), x, y);
      });
    }
    draw('drawImage', (pen, context, image: Image | undefined, ...box: number[]) => {
      if (!image?.width) return;
      const cut = box.length >= 8;
      const x = box[cut ? 4 : 0] as number;
      const y = box[cut ? 5 : 1] as number;
      const width = box[cut ? 6 : 2] ?? image.width;
      const height = box[cut ? 7 : 3] ?? image.height;
      if (image.naturalWidth === undefined) easel.copied(image, context.canvas);
      if (pen.alpha === 1 && image !== context.canvas && covers(pen, x, y, width, height)) {
        wipe(pen);
        const buffer = pens.get(image)?.surface;
        if (buffer) buffer.shownOn ??= new WeakRef(context.canvas);
      }
      if (!stage.watching) return;
      const look = cut
        ? imageLook(image, box[2] as number, box[3] as number)
        : imageLook(image, image.width, image.height);
      addBox(pen, look, x, y, width, height, false);
    });
    draw('putImageData', (pen, context, image: ImageData | undefined, x: number, y: number) => {
      if (!image || x || y || image.width < pen.canvasWidth * 0.97 || image.height < pen.canvasHeight * 0.97) return;
      wipe(pen);
      if (stage.watching) framebuffers.show(context.canvas, image.data, image.width, image.height);
    });
    beforeMethod<Context2d>(prototype, 'getImageData', ({ canvas }) => easel.read(canvas));
    patchMethod(
      prototype,
      'reset',
      (native) =>
        function () {
          native.call(this);
          restart(this.canvas);
        },
    );
  }

  function restart(canvas: Context2d['canvas']): void {
    const pen = pens.get(canvas);
    if (!pen) return;
    pen.reset(canvas);
    wipe(pen);
    pen.surface.picture.count = 0;
  }

  for (const name of ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D']) {
    const prototype = prototypeOf(name);
    if (prototype) patchContext(prototype);
  }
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
  return () => {
    lastContext = lastPen = undefined;
  };
}
