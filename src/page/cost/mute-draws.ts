import type { Clock } from '../clock/clock.ts';
import { beforeMethod, patchMethod, prototypeOf } from '../patch.ts';

const KINDS = [
  {
    contexts: ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D'],
    draws: ['clearRect', 'fillRect', 'strokeRect', 'fill', 'stroke', 'fillText', 'strokeText', 'drawImage'],
    read: 'getImageData',
  },
  {
    contexts: ['WebGLRenderingContext', 'WebGL2RenderingContext'],
    draws: ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced', 'drawRangeElements'],
    read: 'readPixels',
  },
];
/** A chain of callbacks this long is a loop. What is drawn before it, such as a collision map, is kept. */
const LOOP_GENERATION = 8;

/**
 * In a session without probes, counts the draws of loops and drops them, since what a software renderer spends on them
 * says nothing about a GPU. A context that the game reads back keeps its draws from then on.
 */
export function muteDraws(clock: Clock, onDraw: () => void): void {
  const readBack = new WeakSet<object>();

  /** `drops` sees each call and says whether it may be left out. */
  function mute(prototype: object | undefined, name: string, drops: (args: unknown[]) => boolean): void {
    patchMethod(
      prototype,
      name,
      (native) =>
        function (...args) {
          const dropped = drops(args) && (clock.current?.generation ?? 0) >= LOOP_GENERATION && !readBack.has(this);
          return dropped ? undefined : native.apply(this, args);
        },
    );
  }

  function count(): boolean {
    onDraw();
    return true;
  }

  for (const { contexts, draws, read } of KINDS) {
    for (const prototype of contexts.map(prototypeOf)) {
      beforeMethod<object>(prototype, read, (context) => readBack.add(context));
      for (const name of draws) mute(prototype, name, count);
      // Post-processing copies a whole canvas of the page in every frame, and waits for it to be rendered.
      mute(prototype, 'texImage2D', (args) => (args[5] as Node | undefined)?.isConnected === true);
    }
  }
}
