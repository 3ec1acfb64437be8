import type { StateField } from '../../model/state-field.ts';
import type { Clock } from '../clock/clock.ts';
import { captureStack } from '../patch.ts';
import { engineRoots } from './engines.ts';

const MAX_OBJECTS = 6000;
const MAX_DEPTH = 9;
const MAX_ITEMS = 40;
const MAX_FIELDS = 1500;
const MAX_CLOSURES = 12;
/** A stack is slow to take, so a field's writes are looked at this many times. */
const MAX_STACKS = 6;
/** Engines keep the game's own callbacks under such names. */
const CALLBACK = /^_?(fn|callback|cb|update|onUpdate|listener|step|tick|loop|func)$/;
const MAX_KEYS = 400;

interface Scope {
  description: string;
  object: object;
}

type Root = [name: string, value: unknown];

export interface StateProbe {
  closures(): unknown[];
  addRoots(...roots: unknown[]): void;
  sample(): void;
  markSurvivors(): void;
  take(): StateField[];
}

const ownValue = (owner: object, key: string): unknown => Object.getOwnPropertyDescriptor(owner, key)?.value;
const isScopeList = (root: unknown): root is Scope[] => Array.isArray(root) && Object.getPrototypeOf(root) === null;

function isPlain(value: object): boolean {
  try {
    return (
      !ArrayBuffer.isView(value) &&
      !('nodeType' in value && value instanceof EventTarget) &&
      !(value instanceof EventTarget && 'window' in value)
    );
  } catch {
    // Another site's window, or a revoked proxy.
    return false;
  }
}

/**
 * The state probe: numbers reachable from globals, closures and scene graphs. It calls no getter. It holds what it
 * has seen and traps writes, so it is used only in a run of its own, to name entities and to find who moves them.
 */
export function probeState(clock: Clock): StateProbe {
  const builtIn = new Set(Object.getOwnPropertyNames(globalThis));
  const fields = new Map<object, Map<string, StateField>>();
  /** Scopes come as copies, so their variables are known by name. */
  const variables = {};
  const callbacks = new Set<unknown>();
  let roots: Root[] = [];
  /** Those of the roots that last as long as the page. */
  let lasting: Root[] = [];
  let survivors = new Map<unknown, string>();
  let startMs: number | undefined;
  let traps = 0;

  function follow(value: unknown): void {
    if (typeof value === 'function' && callbacks.size < MAX_CLOSURES) callbacks.add(value);
  }

  function trap(owner: object, key: string, field: StateField): void {
    const descriptor = Object.getOwnPropertyDescriptor(owner, key);
    if (!descriptor?.configurable || !descriptor.writable || Array.isArray(owner) || traps++ > MAX_FIELDS) return;
    let [value, stacks] = [descriptor.value, 0];
    const get = (): unknown => value;
    getters.add(get);
    Object.defineProperty(owner, key, {
      get,
      set(next) {
        const stack = next !== value && stacks++ < MAX_STACKS ? captureStack() : undefined;
        if (stack && !field.writers.includes(stack)) field.writers.push(stack);
        value = next;
      },
    });
  }
  const getters = new WeakSet<object>();

  function read(owner: object, key: string): unknown {
    const descriptor = Object.getOwnPropertyDescriptor(owner, key);
    return descriptor?.get && getters.has(descriptor.get) ? descriptor.get() : descriptor?.value;
  }

  function note(owner: object, key: string, path: string, value: number): void {
    const known = fields.get(owner) ?? new Map<string, StateField>();
    const field = known.get(key) ?? {
      path,
      survivor: survivors.get(owner === variables ? key : owner),
      timesMs: [],
      values: [],
      writers: [],
    };
    fields.set(owner, known.set(key, field));
    const timeMs = clock.nowMs - (startMs as number);
    if (field.timesMs.at(-1) === timeMs) return;
    const isFirstChange =
      field.values.length > 0 && field.values.every((old) => old === field.values[0]) && value !== field.values[0];
    if (isFirstChange && owner !== variables) trap(owner, key, field);
    field.timesMs.push(timeMs);
    field.values.push(value);
  }

  /** Breadth first from the roots and the globals, so that each value is seen under its shortest path. */
  function walk(from: Root[], see: (owner: object, key: string, path: string, value: unknown) => void): void {
    const globals = Object.getOwnPropertyNames(globalThis).filter((name) => !builtIn.has(name));
    const named = [...from, ...globals.map((name): Root => [name, ownValue(globalThis, name)])];
    const queue: { value: object; path: string; depth: number }[] = [];
    const seen = new Set<unknown>([globalThis]);
    function visit(owner: object, key: string, path: string, value: unknown, depth: number): void {
      see(owner, key, path, value);
      if (CALLBACK.test(key)) follow(value);
      if (typeof value !== 'object' || !value || seen.has(value) || depth > MAX_DEPTH || seen.size > MAX_OBJECTS)
        return;
      seen.add(value);
      if (isPlain(value)) queue.push({ value, path, depth });
    }
    for (const [name, value] of named) visit(variables, name, name, value, 0);
    for (const root of engineRoots()) visit(variables, 'scene', 'scene', root, 0);
    for (const { value, path, depth } of queue) {
      const isList = Array.isArray(value);
      const label = ownValue(value, 'name') ?? ownValue(value, 'label');
      const base = depth > 1 && typeof label === 'string' && /^[\w-]{2,24}$/.test(label) ? label : path;
      const keys = isList
        ? Array.from({ length: Math.min(value.length, MAX_ITEMS) }, (_, index) => `${index}`)
        : Object.keys(value).slice(0, MAX_KEYS);
      for (const key of keys)
        visit(value, key, isList ? `${base}[${key}]` : `${base}.${key}`, read(value, key), depth + 1);
    }
    roots = [];
    lasting = [];
  }

  return {
    sample() {
      startMs ??= clock.nowMs;
      walk(roots, (owner, key, path, value) => Number.isFinite(value) && note(owner, key, path, value as number));
    },
    markSurvivors() {
      // Once the game is unmounted, its old loop is the way to its module.
      for (const { callback } of clock.pending()) callbacks.add(callback);
      survivors = new Map();
      walk(lasting, (owner, key, path, value) => {
        const subject = typeof value === 'object' ? value : owner === variables && key;
        if (subject && !survivors.has(subject)) survivors.set(subject, path);
      });
    },
    closures: () => [
      ...new Set([
        ...clock
          .pending()
          .map((task) => task.callback)
          .slice(-4),
        ...callbacks,
      ]),
    ],
    addRoots(...found) {
      for (const root of found) {
        if (!isScopeList(root)) roots.push(['this', root]);
        else {
          const scopes = Array.from(root).filter(({ description }) => description !== 'Global');
          for (const scope of scopes) {
            const named = Object.keys(scope.object).map((name): Root => [name, ownValue(scope.object, name)]);
            roots.push(...named);
            if (scope === scopes.at(-1) || scope.description === 'Module') lasting.push(...named);
            // A shared loop has the game's own step among its variables.
            else if (scope === scopes[0]) for (const [, value] of named) follow(value);
          }
        }
      }
    },
    take: () =>
      [...fields.values()]
        .flatMap((known) => [...known.values()])
        .filter(({ values, writers }) => writers.length > 0 || new Set(values).size > 2)
        .slice(0, MAX_FIELDS),
  };
}
