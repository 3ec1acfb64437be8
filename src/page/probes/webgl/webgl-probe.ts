import { beforeMethod, patchMethod, prototypeOf } from '../../patch.ts';
import type { Probe, ProbeContext } from '../probe.ts';
import { imageLabel, lookId } from '../tracking/looks.ts';
import { addDraw, type DrawCall, sizeKey, textureLooks } from './geometry.ts';
import { type Gl, type GlState, mirrorGl, stateOf } from './state.ts';
import { mirrorUniforms } from './uniforms.ts';

/** A texture that is rendered or uploaded in this many frames running will be again, so one may be left out. */
const FRAMES_TO_DROP = 2;
const FRAME_GAP_MS = 120;
/** A frame can take a software renderer a second, so a screenshot gets this many and no more. */
const FRAMES_PER_SCREENSHOT = 1;
const MAX_LABELS = 2000;
const [RGBA, UNSIGNED_BYTE, MIN_FRAMEBUFFER_PX] = [0x1908, 0x1401, 96];

/** The WebGL probe. */
export function probeWebGl({ clock, draws, rasterPolicy, pixelProbe }: ProbeContext): Probe {
  const contexts = new WeakMap<object, Gl>();
  const glOf = (self: object): Gl => contexts.get(self) ?? (self as Gl);
  const streaks = new WeakMap<object, { frames: number; lastMs: number }>();
  let paintedMs = -1;

  function recurs(target: object): boolean {
    const streak = streaks.get(target) ?? { frames: 0, lastMs: clock.nowMs };
    if (clock.nowMs > streak.lastMs)
      streak.frames = clock.nowMs - streak.lastMs <= FRAME_GAP_MS ? streak.frames + 1 : 0;
    streak.lastMs = clock.nowMs;
    streaks.set(target, streak);
    return streak.frames >= FRAMES_TO_DROP;
  }

  /** Some games make their render target anew in each frame. One that bakes an image deletes its framebuffer alone. */
  const remakesTargets = ({ deletions }: GlState): boolean =>
    Object.values(deletions).every((kind) => {
      const streak = streaks.get(kind);
      return streak && streak.frames >= FRAMES_TO_DROP && clock.nowMs - streak.lastMs <= FRAME_GAP_MS;
    });

  function isWanted(): boolean {
    if (!rasterPolicy.painting) return false;
    if (clock.nowMs !== paintedMs) rasterPolicy.framesPainted++;
    paintedMs = clock.nowMs;
    return rasterPolicy.always || rasterPolicy.readBack || rasterPolicy.framesPainted <= FRAMES_PER_SCREENSHOT;
  }

  function paints(gl: Gl): boolean {
    const state = stateOf(gl);
    const redrawn = state.framebuffer
      ? recurs(state.framebuffer) || remakesTargets(state)
      : !state.accumulates && (recurs(gl) || clock.current?.kind === 'frame');
    if (isWanted() || !redrawn) return true;
    if (!state.spoilt) rasterPolicy.spoil(gl.canvas);
    state.spoilt = true;
    return false;
  }

  function patchDraws(prototype: object | undefined): void {
    const draw = (names: string[], callOf: (...args: number[]) => DrawCall): void => {
      for (const name of names) {
        patchMethod(
          prototype,
          name,
          (native) =>
            function (...args) {
              const gl = glOf(this);
              const state = stateOf(gl);
              if (draws.wants(state.surface)) addDraw(gl, state, callOf(...args), draws.draw(state.surface));
              if (paints(gl)) native.apply(this, args);
            },
        );
      }
    };
    draw(
      ['drawArrays', 'drawArraysInstanced', 'drawArraysInstancedANGLE'],
      (mode, first, count, instances) => ({ mode, first, count, instances }) as DrawCall,
    );
    draw(
      ['drawElements', 'drawElementsInstanced', 'drawElementsInstancedANGLE'],
      (mode, count, indexType, first, instances) => ({ mode, count, indexType, first, instances }) as DrawCall,
    );
    draw(
      ['drawRangeElements'],
      (mode, _start, _end, count, indexType, first) => ({ mode, count, indexType, first }) as DrawCall,
    );
  }

  /** Returns whether the upload is needed. */
  function seeUpload(gl: Gl, name: string, args: unknown[]): boolean {
    const source = args.findLast((arg) => typeof arg === 'object' && arg !== null) as
      | { width?: number; height?: number; isConnected?: boolean }
      | undefined;
    if (ArrayBuffer.isView(source)) {
      const [width, height] = (name === 'texImage2D' ? args.slice(3) : args.slice(4)) as [number, number];
      const isScreen = args[6] === RGBA && args[7] === UNSIGNED_BYTE && Math.min(width, height) >= MIN_FRAMEBUFFER_PX;
      if (isScreen && recurs(gl.canvas) && draws.watching) {
        pixelProbe.show(
          gl.canvas,
          new Uint8Array(source.buffer, source.byteOffset + Number(args[9] ?? 0)),
          width,
          height,
        );
      }
      return true;
    }
    if (!source?.width || !source.height) return true;
    if (textureLooks.size < MAX_LABELS)
      textureLooks.set(
        sizeKey(source.width, source.height),
        lookId(`${imageLabel(source)} ${source.width}x${source.height}`),
      );
    // Post-processing copies a whole canvas of the page in every frame.
    return !(source.isConnected && 'getContext' in source && recurs(source)) || isWanted();
  }

  const patched = new WeakSet<object>();
  for (const prototype of [prototypeOf('WebGLRenderingContext'), prototypeOf('WebGL2RenderingContext')]) {
    mirrorGl(prototype, glOf);
    mirrorUniforms(prototype, draws.gauges);
    patchDraws(prototype);
    for (const name of ['clear', 'blitFramebuffer']) {
      patchMethod(
        prototype,
        name,
        (native) =>
          function (...args) {
            const state = stateOf(this);
            if (!state.framebuffer) state.accumulates = false;
            if (paints(this)) native.apply(this, args);
          },
      );
    }
    patchMethod(
      prototype,
      'flush',
      (native) =>
        function () {
          if (rasterPolicy.painting) native.call(this);
        },
    );
    for (const name of ['texImage2D', 'texSubImage2D']) {
      patchMethod(
        prototype,
        name,
        (native) =>
          function (...args) {
            if (seeUpload(this, name, args)) native.apply(this, args);
          },
      );
    }
    for (const name of ['deleteFramebuffer', 'deleteTexture'] as const) {
      beforeMethod<Gl>(prototype, name, (gl) => recurs(stateOf(gl).deletions[name]));
    }
    for (const name of ['readPixels', 'beginTransformFeedback']) {
      beforeMethod<Gl>(prototype, name, ({ canvas }) => rasterPolicy.read(canvas));
    }
    patchMethod(
      prototype,
      'getExtension',
      (native) =>
        function (name) {
          const extension = native.call(this, name);
          if (!extension || !/instanced_arrays|vertex_array_object/.test(name)) return extension;
          contexts.set(extension, this);
          const methods = Object.getPrototypeOf(extension);
          if (!patched.has(methods)) {
            mirrorGl(methods, glOf);
            patchDraws(methods);
          }
          patched.add(methods);
          return extension;
        },
    );
  }
  return {};
}
