import { PAGE_KEY, RUNTIME_URL } from '../../model/page-api.ts';
import { HELD_BY } from '../../model/recordings/memory-series.ts';
import {
  edgesOf,
  exportName,
  type HeapEdge,
  type HeapNode,
  isElement,
  isPlumbing,
  liveContexts,
  Scripts,
  type Snapshot,
} from './graph.ts';
import { RetainerPath } from './retainer-path.ts';
import { findScopes } from './scopes.ts';

/** The objects of one snapshot that the page's own code holds. The lists run in parallel. */
export interface Inventory {
  ids: number[];
  places: RetainerPath[];
  sizes: number[];
  /** A backing store or a closure's scope goes by the class of the object that owns it. */
  classNames: string[];
  /** It is an object in its own right, and no such part of another. */
  whole: boolean[];
  scriptUrls: string[];
}

interface Arrival {
  index: number;
  place: RetainerPath;
  className: string;
  whole: boolean;
  /** Reached from a browser object through nothing but the browser's own. */
  inBrowser: boolean;
}

/** These lead to compiled code and hidden classes, which grow in a sound game for as long as it warms up. */
const CODE_EDGES = new Set(['map', 'shared', 'code', 'feedback_cell', 'scope_info', 'initial_map', 'dependent_code']);
const CODE_TYPES = new Set(['code', 'object shape']);
/** An object of another class that refers to one of its own class is a link in a list. */
const PLAIN_CLASSES = new Set(['Object', 'Array', 'Function']);
const GLOBAL_EDGES = new Set(['global_object', 'global_proxy_object', 'script_context_table']);
/** An index, or one of the symbols under which Blink caches things. */
const UNNAMED_KEY = /^\d+$|^<symbol \w+#/;
const WEAK_MAP_TABLE = /pair in WeakMap \(table @(\d+)/;

/**
 * Gives every object the place of its shortest retainer path. Paths from the page's globals come first, then those from
 * the browser's other roots, and last those through loop-audit's runtime, which holds the game's pending callbacks.
 */
export function takeInventory(snapshot: Snapshot, root: RetainerPath): Inventory {
  const inventory: Omit<Inventory, 'scriptUrls'> = { ids: [], places: [], sizes: [], classNames: [], whole: [] };
  const scripts = new Scripts(snapshot);
  const scopes = findScopes(snapshot, scripts);
  const visited = new Uint8Array(snapshot.nodeCount);
  const runtime = new RetainerPath('root', '');
  const runtimeIds = new Set<number>();
  const behindRuntime: Arrival[] = [];
  const behindWeakMaps: { tableId: number; arrival: Arrival }[] = [];
  const seed = ({ nodeIndex }: HeapNode, place = root): Arrival => ({
    index: nodeIndex,
    place,
    className: '',
    whole: false,
    inBrowser: place.kind === 'root',
  });

  function arrive(from: Arrival, edge: HeapEdge, node: HeapNode): Arrival {
    const at = node.type() === 'closure' ? scripts.siteOf(node) : undefined;
    const [type, name] = [edge.type(), edge.name()];
    const isRuntime = scripts.urlOf(node) === RUNTIME_URL || scopes.ofRuntime.has(node.nodeIndex);
    if (isRuntime || name === `<symbol ${PAGE_KEY}>`) return seed(node, runtime);
    if (from.place === runtime && !at?.url) return seed(node, runtime);

    const index = node.nodeIndex;
    const isNative = node.type() === 'native';
    const isPart = isPlumbing(node) || (type === 'internal' && ['buffer', 'first', 'second', 'parent'].includes(name));
    const whole = { index, className: node.className(), whole: true, inBrowser: isNative };
    const parent = from.place === runtime ? root.child('browser', HELD_BY.timer) : from.place;
    const variable = type === 'context' ? name : node.rawName() === 'system / Cell' && exportName(node);
    if (variable && isPart) return { ...from, index, whole: false, place: parent.child('variable', variable) };
    if (variable) return { ...whole, place: parent.child('variable', variable, at) };
    const isNextLink = type === 'property' && whole.className === from.className && !PLAIN_CLASSES.has(from.className);
    if (isNextLink) return { ...whole, place: parent };
    if (type === 'property' && !UNNAMED_KEY.test(name)) return { ...whole, place: parent.child('property', name, at) };
    if (isPart) return { ...from, index, whole: false };
    if (name === 'value' && parent.kind === 'variable') return { ...whole, place: parent };
    if (node.type() === 'closure') return { ...whole, place: parent.child('function', node.rawName(), at) };
    if (!from.inBrowser) return { ...whole, place: parent.child('item', '') };
    if (isElement(node)) return { ...whole, place: parent.child('browser', HELD_BY.dom) };
    if (node.rawName() === 'V8EventListener')
      return { ...from, index, whole: false, place: parent.child('browser', HELD_BY.listener) };
    return isNative || parent === root
      ? { ...from, index, whole: false }
      : { ...whole, place: parent.child('item', '') };
  }

  function enter(node: HeapNode, { place, className, whole, inBrowser }: Arrival): void {
    // The browser's own buffers (performance entries, history, style caches) are bounded and not the game's to free.
    const isBrowsers = inBrowser && !whole && node.type() === 'native';
    if (place === runtime) runtimeIds.add(node.id());
    if (place === runtime || place === root || isBrowsers) return;
    const written = whole && node.type() === 'object' ? scripts.classSiteOf(node) : undefined;
    if (written) place.constructors = (place.constructors ?? new Map()).set(className, written);
    inventory.ids.push(node.id());
    inventory.places.push(place);
    inventory.sizes.push(node.selfSize());
    inventory.classNames.push(className);
    inventory.whole.push(whole);
  }

  function spread(seeds: Arrival[], intoRuntime = false): void {
    const claim = ({ index }: Arrival): boolean => {
      const wasFree = !visited[index / snapshot.nodeFieldCount];
      visited[index / snapshot.nodeFieldCount] = 1;
      return wasFree;
    };
    let level = seeds.filter(claim);
    while (level.length > 0) {
      const next: Arrival[] = [];
      for (const from of level) {
        const retainer = snapshot.createNode(from.index);
        enter(retainer, from);
        for (const edge of edgesOf(retainer)) {
          const node = edge.node();
          if (edge.isWeak() || visited[node.ordinal()] || CODE_TYPES.has(node.type())) continue;
          if (edge.isInternal() && CODE_EDGES.has(edge.name())) continue;
          const tableId = edge.isInternal() ? Number(WEAK_MAP_TABLE.exec(edge.name())?.[1]) : Number.NaN;
          if (tableId === retainer.id()) continue;
          const arrival = arrive(from, edge, node);
          if (tableId) behindWeakMaps.push({ tableId, arrival });
          else if (arrival.place === runtime && !intoRuntime) behindRuntime.push(arrival);
          else if (claim(arrival)) next.push(arrival);
        }
      }
      level = next;
    }
  }

  const contexts = liveContexts(snapshot.createNode(snapshot.rootNodeIndex));
  const globals: Arrival[] = [];
  for (const context of contexts) {
    visited[context.ordinal()] = 1;
    for (const edge of edgesOf(context)) if (GLOBAL_EDGES.has(edge.name())) globals.push(seed(edge.node()));
  }
  spread([
    ...globals,
    ...scopes.sole.map(({ context, id, near }) => seed(context, root.child('scope', String(id), near))),
  ]);
  for (const context of contexts) visited[context.ordinal()] = 0;
  spread([seed(snapshot.createNode(snapshot.rootNodeIndex))]);
  spread(behindRuntime, true);
  while (behindWeakMaps.length > 0) {
    const values = behindWeakMaps.splice(0).filter(({ tableId }) => !runtimeIds.has(tableId));
    spread(values.map(({ arrival }) => arrival));
  }
  const scriptUrls = [...new Set(scripts.urls.values())].filter((url) => url && url !== RUNTIME_URL);
  return { ...inventory, scriptUrls };
}
