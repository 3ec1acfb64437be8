import { WEBGPU } from '../../model/webgpu.ts';
import { afterMethod, beforeMethod, prototypeOf } from '../patch.ts';

const GLOBALS: Record<string, string> = {
  Phaser: 'Phaser',
  PIXI: 'PixiJS',
  THREE: 'three.js',
  __THREE__: 'three.js',
  BABYLON: 'Babylon.js',
  Matter: 'Matter.js',
  p5: 'p5.js',
  createjs: 'CreateJS',
  gdjs: 'GDevelop',
  ___EXCALIBUR_DEVTOOL: 'Excalibur',
};

const announced = new Set<string>();
const renderers = { askedForWebGpu: false, hasWebGl: false };
const roots: WeakRef<object>[] = [];

function announce(engine: string, root: unknown): void {
  announced.add(engine);
  if (typeof root === 'object' && root && roots.length < 100) roots.push(new WeakRef(root));
}

/** Sets the developer-tool hooks that engines call even from a bundle. */
export function listenForEngines(): void {
  const offer = (name: string, value: unknown): unknown =>
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  offer('__PIXI_APP_INIT__', (app: unknown) => announce('PixiJS', app));
  offer('__THREE_DEVTOOLS__', {
    dispatchEvent: ({ detail }: CustomEvent) => announce('three.js', detail?.isScene && detail),
  });
  beforeMethod(prototypeOf('GPU'), 'requestAdapter', () => {
    renderers.askedForWebGpu = true;
  });
  for (const canvas of ['HTMLCanvasElement', 'OffscreenCanvas']) {
    afterMethod(prototypeOf(canvas), 'getContext', (_, context, [type]) => {
      renderers.hasWebGl ||= !!context && String(type).includes('webgl');
    });
  }
}

export function enginesSeen(): string[] {
  const named = Object.keys(GLOBALS)
    .filter((name) => Object.hasOwn(globalThis, name))
    .map((name) => GLOBALS[name] as string);
  const canvas = globalThis.document?.querySelector('canvas');
  const react = [canvas, canvas?.parentElement].some((element) =>
    Object.keys(element ?? {}).some((key) => key.startsWith('__react')),
  );
  const portal = 'ytgame' in globalThis ? ['YouTube Playables'] : [];
  const renderer = renderers.askedForWebGpu && !renderers.hasWebGl ? [WEBGPU] : [];
  return [...new Set([...named, ...announced, ...renderer, ...(react ? ['React'] : []), ...portal])];
}

/** The scene graphs that engines announced. */
export const engineRoots = (): object[] => roots.flatMap((root) => root.deref() ?? []);
