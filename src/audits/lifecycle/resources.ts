import type { ResourceKind } from '../../model/calls/resources.ts';

export interface ResourceTraits {
  /**
   * `running`: it spends CPU or holds a device whoever made it. `registered`: the browser keeps it, and all that it can
   * reach, until it is taken back. `held`: it would be collected if nothing else held it.
   */
  nature: 'running' | 'registered' | 'held';
  fix: string;
  /** How many a browser allows, and what happens then. */
  limit?: { count: number; outcome: string };
}

const LET_GO = 'Find what still refers to it, and drop that reference when it is no longer needed.';

export const RESOURCES: Record<ResourceKind, ResourceTraits> = {
  loop: {
    nature: 'running',
    fix: "Keep the id of the latest request and cancel it (cancelAnimationFrame, clearTimeout), or call the engine's destroy().",
  },
  interval: { nature: 'running', fix: 'Keep the id that setInterval returns and pass it to clearInterval.' },
  timeout: { nature: 'registered', fix: 'Keep the id that setTimeout returns and pass it to clearTimeout.' },
  sound: {
    nature: 'running',
    fix: 'Stop it: stop() on a source, pause() on a media element, or close() on its context.',
  },
  listener: {
    nature: 'registered',
    fix: 'Add it with { signal } and abort that signal, or pass removeEventListener the same function and capture flag.',
  },
  observer: { nature: 'registered', fix: 'Call disconnect() on the observer.' },
  worker: { nature: 'running', fix: 'Call terminate() on the worker, or share one for the life of the page.' },
  socket: {
    nature: 'running',
    fix: 'Call close() on it, and make sure that its close handler does not connect again.',
    limit: { count: 255, outcome: 'Chrome refuses more WebSockets' },
  },
  'blob-url': { nature: 'registered', fix: 'Call URL.revokeObjectURL once whatever loads it has loaded.' },
  'audio-context': { nature: 'running', fix: 'Call close() on the context, or share one for the life of the page.' },
  'webgl-context': {
    nature: 'held',
    fix: "Call gl.getExtension('WEBGL_lose_context').loseContext() (three.js: renderer.forceContextLoss()), and let go of the canvas.",
    limit: { count: 16, outcome: 'Chrome drops the oldest context (on Android past 8)' },
  },
  'gpu-object': {
    nature: 'held',
    fix: 'Delete it with gl.deleteTexture, gl.deleteBuffer and the like (three.js: dispose(); PixiJS and Phaser: destroy()).',
  },
  node: { nature: 'registered', fix: 'Remove the element from the document when it is done with.' },
  'detached-node': { nature: 'held', fix: LET_GO },
  buffer: { nature: 'held', fix: LET_GO },
  'wasm-memory': {
    nature: 'held',
    fix: 'Instantiate the module once and reuse it, free what you allocate in it, or let go of the instance and its exports.',
  },
};

/** About where phones end a tab. */
export const MEMORY_LIMIT = { bytes: 1e9, outcome: 'it passes 1 GB, at which phones end the tab' };
