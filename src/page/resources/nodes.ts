import { afterMethod, patchAccessor, patchMethod, watchConstructor } from '../patch.ts';
import type { ResourceReading, ResourceRegistry } from './registry.ts';

const pixelBytes = ({ width, height }: { width: number; height: number }): number => width * height * 4;

function readNode(node: Element): ResourceReading {
  const isCanvas = node instanceof HTMLCanvasElement;
  const bytes = isCanvas ? pixelBytes(node) : 0;
  if (node.isConnected) return { kind: 'node', label: `<${node.localName}>`, bytes };
  // A detached tree counts once, at its root.
  if (node.parentElement && !isCanvas) return undefined;
  return { kind: 'detached-node', label: `detached <${node.localName}>`, bytes };
}

const readSurface = (surface: OffscreenCanvas): ResourceReading => ({
  kind: 'detached-node',
  label: 'OffscreenCanvas',
  bytes: pixelBytes(surface),
});

export function watchNodes(registry: ResourceRegistry): void {
  watchConstructor<OffscreenCanvas>('OffscreenCanvas', (surface) => registry.acquire(surface, readSurface));
  if (!globalThis.Document) return;

  const known = new WeakSet<Element>();
  const enter = (node: unknown): void => {
    if (!(node instanceof Element) || known.has(node)) return;
    known.add(node);
    registry.acquire(node, readNode);
  };
  const enterParsed = (parent: Element): void => {
    for (const node of [...parent.children, ...parent.querySelectorAll('canvas')]) enter(node);
  };

  for (const name of ['Image', 'Audio']) watchConstructor(name, enter);
  for (const [owner, name] of [
    [Document.prototype, 'createElement'],
    [Document.prototype, 'createElementNS'],
    [Document.prototype, 'importNode'],
    [Node.prototype, 'cloneNode'],
  ] as const) {
    afterMethod<object, Node>(owner, name, (_, node) => {
      if (node instanceof DocumentFragment) [...node.children].forEach(enter);
      else enter(node);
    });
  }
  patchMethod(
    Element.prototype,
    'insertAdjacentHTML',
    (native) =>
      function (...args) {
        native.apply(this, args);
        enterParsed(/^(beforebegin|afterend)$/i.test(args[0]) ? (this.parentElement ?? this) : this);
      },
  );
  patchAccessor(Element.prototype, 'innerHTML', ({ set }) => ({
    set(html) {
      set.call(this, html);
      enterParsed(this);
    },
  }));
}
