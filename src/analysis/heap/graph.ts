import type { parse } from 'heap-snapshot-toolkit';
import type { CallFrame } from '../../model/source.ts';

export type Snapshot = Awaited<ReturnType<typeof parse>>;
export type HeapNode = ReturnType<Snapshot['rootNode']>;
export type HeapEdge = ReturnType<ReturnType<HeapNode['edges']>['item']>;

/** The edge is one object that moves along: use it before asking for the next. */
export function* edgesOf(node: HeapNode): Iterable<HeapEdge> {
  for (const edges = node.edges(); edges.hasNext(); edges.next()) yield edges.item();
}

/** Where one of V8's own edges leads. */
export function follow(node: HeapNode | undefined, name: string): HeapNode | undefined {
  for (const edge of node ? edgesOf(node) : []) if (edge.isInternal() && edge.name() === name) return edge.node();
  return undefined;
}

const PLUMBING = /^(system \/|InternalNode)|^[\w]+::/;
const ELEMENT = /^(Detached )?(<|HTML\w*Element|SVG\w*Element)/;

/** A part of V8 or Blink that script cannot name. */
export const isPlumbing = (node: HeapNode): boolean =>
  ['hidden', 'array', 'synthetic'].includes(node.type()) ||
  (['native', 'object'].includes(node.type()) && PLUMBING.test(node.rawName()));

export const isElement = (node: HeapNode): boolean => node.type() === 'native' && ELEMENT.test(node.rawName());

export const isNativeContext = (node: HeapNode): boolean => node.rawName().startsWith('system / NativeContext');

/** The contexts of the live frames, which the browser's own roots hold. */
export function liveContexts(node: HeapNode): HeapNode[] {
  if (isNativeContext(node)) return [node];
  if (node.type() !== 'synthetic' && !node.isRoot()) return [];
  const found: HeapNode[] = [];
  for (const edge of edgesOf(node)) if (!edge.isWeak()) found.push(...liveContexts(edge.node()));
  return found;
}

/** An exported variable lives in a cell, whose name is the entry before it in its module's table of exports. */
export function exportName(cell: HeapNode): string | undefined {
  for (const retainers = cell.retainers(); retainers.hasNext(); retainers.next()) {
    const edge = retainers.item();
    const key = follow(edge.node(), String(Number(edge.name()) - 1));
    if (key?.type() === 'string') return key.name();
  }
  return undefined;
}

/** Finds where functions were written, and remembers the scripts that it has seen. */
export class Scripts {
  readonly urls = new Map<number, string>();

  constructor(readonly snapshot: Snapshot) {}

  /** The script of a function, or of an object's class, once a function of that script has been seen. */
  urlOf({ nodeIndex }: HeapNode): string | undefined {
    return this.urls.get(this.snapshot.getLocation(nodeIndex)?.scriptId ?? -1);
  }

  /** Where an object's class is written, once a function of that script has been seen. */
  classSiteOf({ nodeIndex }: HeapNode): CallFrame | undefined {
    const { scriptId = -1, lineNumber = 0, columnNumber = 0 } = this.snapshot.getLocation(nodeIndex) ?? {};
    const url = this.urls.get(scriptId);
    return url ? { url, line: lineNumber + 1, column: columnNumber + 1 } : undefined;
  }

  siteOf(closure: HeapNode): CallFrame | undefined {
    const location = this.snapshot.getLocation(closure.nodeIndex);
    if (!location) return undefined;
    const { scriptId, lineNumber, columnNumber } = location;
    if (!this.urls.has(scriptId)) {
      const shared = follow(closure, 'shared');
      // The second name is that of V8 before version 12.
      const script = follow(shared, 'script') ?? follow(shared, 'script_or_debug_info');
      const name = script?.rawName().replace(/^system \/ Script( \/ )?/, '');
      this.urls.set(scriptId, name || (follow(script, 'source_url')?.name() ?? ''));
    }
    const url = this.urls.get(scriptId) ?? '';
    return { url, line: lineNumber + 1, column: columnNumber + 1, functionName: closure.rawName() };
  }
}
