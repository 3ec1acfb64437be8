import { RUNTIME_URL } from '../../model/page-api.ts';
import type { CallFrame } from '../../model/source.ts';
import { follow, type HeapNode, isNativeContext, type Scripts, type Snapshot } from './graph.ts';

export interface Scope {
  context: HeapNode;
  /** The same in every snapshot of a page. */
  id: number;
  /** A function that can see its variables. */
  near: CallFrame;
  depth: number;
}

export interface Scopes {
  /**
   * The page's scopes that exist once, outermost first: modules, scripts and bundlers' wrappers. Paths begin at their
   * variables, which a developer knows by name. A scope that each mount leaves behind exists many times.
   */
  sole: Scope[];
  /** The node indexes of the scopes of loop-audit's runtime. */
  ofRuntime: Set<number>;
}

export function findScopes(snapshot: Snapshot, scripts: Scripts): Scopes {
  const ofRuntime = new Set<number>();
  const depths = new Map<number, number>();
  const scopes = new Map<number, Scope | undefined>();

  function enter(context: HeapNode | undefined, near: CallFrame): number {
    if (!context || isNativeContext(context)) return 0;
    const known = depths.get(context.nodeIndex);
    if (known !== undefined) return known;
    const depth = enter(follow(context, 'previous'), near) + 1;
    depths.set(context.nodeIndex, depth);
    const id = follow(context, 'scope_info')?.id() ?? 0;
    if (near.url === RUNTIME_URL) ofRuntime.add(context.nodeIndex);
    else scopes.set(id, scopes.has(id) ? undefined : { context, id, near, depth });
    return depth;
  }

  for (let index = 0; index < snapshot.nodeCount; index++) {
    const node = snapshot.createNode(index * snapshot.nodeFieldCount);
    const near = node.type() === 'closure' ? scripts.siteOf(node) : undefined;
    if (near?.url) enter(follow(node, 'context'), near);
  }
  const sole = [...scopes.values()].filter((scope) => scope !== undefined);
  return { sole: sole.sort((a, b) => a.depth - b.depth || a.id - b.id), ofRuntime };
}
